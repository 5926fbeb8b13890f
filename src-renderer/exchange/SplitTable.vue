<script setup lang="ts">
import { computed, reactive } from 'vue'
import { SPLITS } from '@shared/annotation'
import { exchangeApi, type ExportOverview } from '@shared/api/exchange'
import { counted, formatCount } from '@shared/words'
import { call } from '../shell/engine'

const { overview } = defineProps<{ overview: ExportOverview }>()
const emit = defineEmits<{ changed: [] }>()

const heldOut = reactive({ dev: overview.shares.dev, test: overview.shares.test })
const shares = computed(() => ({ ...heldOut, train: 100 - heldOut.dev - heldOut.test }))
const isValid = computed(() => Object.values(shares.value).every((share) => Number.isInteger(share) && share >= 0))

async function save() {
  if (!isValid.value) return
  await call(exchangeApi.setShares, shares.value)
  emit('changed')
}
</script>

<template>
  <section class="card stack" aria-labelledby="splits-title">
    <div>
      <h2 id="splits-title">Splits</h2>
      <p class="muted">
        An article stays on one side, and the types stay in balance. A sentence keeps its split from the first time that
        you train or export splits, so the shares steer only new gold. An imported split stays as published. Dev and
        test are never trained on, nor is any silver from their articles.
      </p>
    </div>
    <table>
      <thead>
        <tr>
          <th>Split</th>
          <th v-for="column in ['Share', 'Sentences', 'Mentions', 'Types']" :key="column" class="number">
            {{ column }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="split in SPLITS" :key="split">
          <th scope="row">{{ split }}</th>
          <td class="number">
            <span v-if="split === 'train'" class="rest">{{ isValid ? shares.train : '–' }}</span>
            <input
              v-else
              v-model.number="heldOut[split]"
              class="number"
              type="number"
              min="0"
              max="100"
              :aria-label="`Share of ${split}, in percent`"
              @change="save"
            />
            %
          </td>
          <td v-for="(count, what) in overview.splits[split]" :key="what" class="number">{{ formatCount(count) }}</td>
        </tr>
      </tbody>
    </table>
    <p v-if="!isValid" class="notice error" role="alert">Give whole numbers that add up to at most 100.</p>
    <p v-if="overview.disputed" class="notice warning">
      Annotators differ on {{ counted(overview.disputed, 'sentence') }}, left out of the gold until settled in Team.
    </p>
  </section>
</template>

<style scoped>
tbody th {
  text-transform: capitalize;
}
tbody tr {
  height: 47px;
}
input {
  width: 72px;
}
.rest {
  padding-right: 26px;
}
</style>
