import { computed, shallowReactive, watch } from 'vue'
import { isActive, type Job, jobChanged, jobsApi } from '@shared/api/jobs'
import { causeOfFailure, isDownloadFailure } from '@shared/offline'
import { dismiss, toast, toasts } from '../components/toast'
import { call, connected, onEvent } from './engine'

/** The latest job of each kind. */
export const jobs = shallowReactive(new Map<string, Job>())

/** A failed download's advice is for the command line; the Train screen gives its own. */
function forWindow(job: Job): Job {
  return job.error && isDownloadFailure(job.error) ? { ...job, error: causeOfFailure(job.error) } : job
}

onEvent(jobChanged, (changed) => {
  const job = forWindow(changed)
  jobs.set(job.name, job)
  const failed = `${job.title} failed.`
  // A new try makes the last one's failure old news.
  toasts.value.filter(({ message }) => message.startsWith(failed)).forEach(dismiss)
  if (job.state === 'done' && job.whenDone) toast(job.whenDone)
  if (job.state === 'failed') toast(`${failed} ${job.error}`, { tone: 'error' })
})

watch(connected, async (isConnected) => {
  const listed = isConnected ? await call(jobsApi.list) : []
  jobs.clear()
  for (const job of listed) jobs.set(job.name, forWindow(job))
})

/** Follows one kind of job; `onEnd` runs when it is done, has failed or was cancelled. */
export function useJob(name: string, onEnd?: (job: Job) => void) {
  onEvent(jobChanged, (job) => {
    if (job.name === name && !isActive(job)) onEnd?.(job)
  })
  const job = computed(() => jobs.get(name))
  return { job, running: computed(() => isActive(job.value)) }
}
