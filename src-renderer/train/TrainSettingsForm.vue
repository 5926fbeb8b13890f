<script setup lang="ts">
import { watchDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { EFFORTS, trainApi, type TrainSettings } from '@shared/api/train'
import { LSTM_ENCODER } from '@shared/offline'
import type { Effort } from '@shared/training'
import ChoiceCards from '../components/ChoiceCards.vue'
import { formatDuration } from '../components/format'
import PathChooser from '../components/PathChooser.vue'
import { call } from '../shell/engine'
import { useLoaded } from '../shell/use-loaded'
import { DEVICE_NAMES, EFFORT_NAMES, encoderName, HEAD_NAMES, INPUT_NAMES } from './wording'

const settings = defineModel<TrainSettings>({ required: true })
const change = (changed: Partial<TrainSettings>) => (settings.value = { ...settings.value, ...changed })

const { loaded: forecasts, reload } = useLoaded(() => call(trainApi.forecast, settings.value))
watchDebounced(() => JSON.stringify({ ...settings.value, effort: undefined }), reload, { debounce: 400 })

const PURPOSES: Record<Effort, string> = {
  quick: 'To get started.',
  standard: 'For everyday annotating.',
  best: 'The most accurate.',
}
const efforts = computed(() =>
  EFFORTS.map((value, at) => {
    const forecast = forecasts.value?.[at]
    if (!forecast) return { value, title: EFFORT_NAMES[value], hint: `${PURPOSES[value]} Estimating the time…` }
    return {
      value,
      title: `${EFFORT_NAMES[value]}, about ${formatDuration(forecast.seconds)}`,
      hint: `${PURPOSES[value]} ${forecast.download ? 'First downloads' : 'Uses'} ${encoderName(forecast.encoder)}.`,
    }
  }),
)

const isLstm = computed(() => settings.value.encoder === LSTM_ENCODER)
const KINDS = [
  { value: '', title: 'Pretrained encoder', hint: 'A BERT-family model. By far the more accurate.' },
  { value: LSTM_ENCODER, title: 'LSTM', hint: 'Learns from your data alone, and needs no download.' },
]
const lists = computed(() => [
  ...(isLstm.value
    ? []
    : ([
        { key: 'head', title: 'Types as', names: HEAD_NAMES },
        { key: 'input', title: 'The typer reads', names: INPUT_NAMES },
      ] as const)),
  { key: 'device', title: 'Device', names: DEVICE_NAMES } as const,
])
const { encoder, head, input, device } = settings.value
const wasCustomised = Boolean(encoder || input) || head !== 'box' || device !== 'auto'
</script>

<template>
  <section class="card stack" aria-label="Settings">
    <ChoiceCards
      :model-value="settings.effort"
      legend="How long to train"
      :choices="efforts"
      @update:model-value="change({ effort: $event })"
    />
    <details :open="wasCustomised">
      <summary>Advanced settings</summary>
      <div class="stack">
        <ChoiceCards
          :model-value="isLstm ? LSTM_ENCODER : ''"
          legend="Kind of model"
          :choices="KINDS"
          @update:model-value="change({ encoder: $event })"
        />
        <PathChooser
          v-if="isLstm"
          :model-value="settings.glove"
          label="GloVe file"
          placeholder="None"
          hint="Word vectors to start from, as text with one word a line."
          @update:model-value="change({ glove: $event })"
        />
        <PathChooser
          v-else
          :model-value="settings.encoder"
          label="Encoder"
          kind="folder"
          placeholder="The best that the time allows"
          hint="Its name on Hugging Face, or its folder if you work offline."
          @update:model-value="change({ encoder: $event })"
        />
        <div class="row">
          <label v-for="{ key, title, names } in lists" :key="key" class="field grow">
            {{ title }}
            <select :value="settings[key]" @change="change({ [key]: ($event.target as HTMLSelectElement).value })">
              <option v-for="(name, value) in names" :key="value" :value="value">{{ name }}</option>
            </select>
          </label>
        </div>
      </div>
    </details>
  </section>
</template>

<style scoped>
details > .stack {
  margin-top: var(--space-3);
}
</style>
