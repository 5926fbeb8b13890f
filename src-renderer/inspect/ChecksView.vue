<script setup lang="ts">
import { CONLL_CLASSES, type Report } from '@shared/analysis/report'
import type { InspectStatus } from '@shared/api/inspect'
import { formatInterval, MIN_HEADLINE_SENTENCES, TOO_FEW } from '@shared/metrics/interval'
import { counted, formatCount } from '@shared/words'
import BarTable from '../components/BarTable.vue'
import { formatShare } from '../components/format'
import TypeChip from '../components/TypeChip.vue'
import TypeChips from '../components/TypeChips.vue'
import CalibrationCard from './CalibrationCard.vue'
import CheckCard from './CheckCard.vue'
import { formatHeadline } from './figures'
import PagedList from './PagedList.vue'
import RobustnessCard from './RobustnessCard.vue'
import ScoreValue from './ScoreValue.vue'
import type { Inspected } from './state'

defineProps<{ report: Report; model: Inspected; status: InspectStatus }>()
</script>

<template>
  <div v-if="model.task !== 'detection'" class="checks">
    <div class="stack">
      <CheckCard
        v-if="report.calibration"
        title="Calibration"
        question="Do probabilities come true as often as they say? The error sums ten bins; lower is better."
        :figure="report.sentences < MIN_HEADLINE_SENTENCES ? TOO_FEW : report.calibration.saved.totalError.toFixed(2)"
        :note="counted(report.mentions.gold, 'mention')"
      >
        <CalibrationCard :calibration="report.calibration" />
      </CheckCard>
      <RobustnessCard :run="model.run" :status="status" />
    </div>
    <div class="stack">
      <CheckCard
        v-if="report.consistency"
        title="Consistency"
        question="When the model gives a subtype, does it give the supertype by itself?"
        :figure="formatHeadline(formatShare(report.consistency.share), report.consistency.interval)"
        :note="`${formatInterval(report.consistency.interval)}, of ${formatCount(report.consistency.predicted)}`"
      >
        <p v-if="!report.consistency.predicted">It gave no subtype on these sentences.</p>
        <PagedList v-else v-slot="{ shown }" :items="report.consistency.supertypes" :page="4">
          <table>
            <tbody>
              <tr v-for="supertype in shown" :key="supertype.label">
                <th scope="row"><TypeChip :label="supertype.label" /></th>
                <td class="number muted">
                  {{ formatCount(supertype.consistent) }} of {{ formatCount(supertype.predicted) }}
                </td>
                <td class="number"><ScoreValue :value="supertype.share" :interval="supertype.interval" /></td>
              </tr>
            </tbody>
          </table>
        </PagedList>
        <p class="small muted">
          On {{ counted(report.consistency.pairs, 'pair') }} of
          {{ report.consistency.source === 'ufet' ? "UFET's types" : 'the hierarchy' }}, before parents are filled in.
        </p>
      </CheckCard>
      <CheckCard
        v-if="report.coreference"
        title="Coreference"
        question="Do two mentions' type probabilities tell whether they name one entity? Chance is 50%."
        :figure="formatHeadline(formatShare(report.coreference.accuracy), report.coreference.interval)"
        :note="formatInterval(report.coreference.interval)"
      >
        <p>
          On {{ counted(report.coreference.pairs, 'pair') }} of linked gold mentions, the mean cosine is
          {{ report.coreference.meanCosine.same.toFixed(2) }} for one entity and
          {{ report.coreference.meanCosine.different.toFixed(2) }} for two. The area under the curve is
          {{ formatShare(report.coreference.areaUnderCurve) }}.
        </p>
      </CheckCard>
      <CheckCard
        v-if="report.conllCoverage"
        title="CoNLL coverage"
        question="How many of these types could a tagger with CoNLL's four types find at all?"
        :figure="formatShare(report.conllCoverage.covered)"
      >
        <BarTable
          title="Types"
          :rows="
            CONLL_CLASSES.map((label) => ({
              label,
              count: report.conllCoverage!.counts[label],
              lost: label === 'outside',
            }))
          "
          :total="model.types.length"
        />
        <TypeChips :labels="report.conllCoverage.outside" :limit="10" />
      </CheckCard>
      <p v-for="note in report.notes" :key="note" class="notice">{{ note }}</p>
    </div>
  </div>
  <p v-else class="notice">This model only finds mentions, and these checks are of types.</p>
</template>

<style scoped>
.checks {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(440px, 1fr));
  gap: var(--space-4);
}
</style>
