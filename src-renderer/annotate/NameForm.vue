<script setup lang="ts">
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import { ADJUDICATED, type LayerSummary } from '@shared/annotation'
import { annotatorName } from '@shared/api/annotate'
import { validateSchema } from '@shared/schema-errors'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'

const { layers } = defineProps<{ layers: LayerSummary[] }>()
const emit = defineEmits<{ choose: [name: string] }>()
const name = ref('')
const problem = ref('')
const field = useTemplateRef('field')
const known = computed(() => layers.filter((layer) => layer.name !== ADJUDICATED))

onMounted(() => field.value?.focus())

function choose() {
  const { data, problem: message } = validateSchema(annotatorName, name.value)
  if (message !== undefined) problem.value = message
  // A slip of the Shift key must not start a second layer.
  else emit('choose', known.value.find((layer) => layer.name.toLowerCase() === data.toLowerCase())?.name ?? data)
}
</script>

<template>
  <form class="card stack" @submit.prevent="choose">
    <div>
      <h2>Who is annotating?</h2>
      <p class="muted">Each name has a layer of its own, so that several people can label the same sentences.</p>
    </div>
    <div class="row">
      <input ref="field" v-model="name" class="grow" aria-label="Your name" placeholder="Your name" />
      <AppButton type="submit" variant="primary">Start</AppButton>
    </div>
    <p v-if="problem" class="notice error" role="alert">{{ problem }}</p>
    <div v-if="known.length" class="row known">
      <span class="muted">Or carry on as</span>
      <AppButton v-for="layer in known" :key="layer.name" @click="emit('choose', layer.name)">
        {{ layer.name }} <span class="muted small">{{ counted(layer.done, 'sentence') }}</span>
      </AppButton>
    </div>
  </form>
</template>

<style scoped>
form {
  width: min(460px, 100%);
  margin: 10vh auto auto;
}
.known {
  flex-wrap: wrap;
}
</style>
