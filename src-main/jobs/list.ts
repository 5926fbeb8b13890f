/** Each job is a module whose default export is `(input, watcher) => Promise<result>`; it runs in a child process. */
export const jobList = {
  backup: () => import('./backup'),
  build: () => import('./build'),
  predict: () => import('./predict'),
  'suggest-types': () => import('./suggest-types'),
  'time-device': () => import('./time-device'),
  train: () => import('./train'),
  analyse: () => import('./analyse'),
  compare: () => import('./compare'),
  'survey-boxes': () => import('./survey-boxes'),
  robustness: () => import('./robustness'),
  'export-model': () => import('./export-model'),
  fetch: () => import('./fetch'),
  import: () => import('./import'),
}
