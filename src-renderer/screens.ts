import {
  Highlighter,
  ArrowLeftRight,
  Database,
  ListTree,
  Microscope,
  ScanSearch,
  Sparkles,
  Target,
  Users,
} from '@lucide/vue'
import type { Component } from 'vue'

interface Screen {
  /** Its route name, and its address: `#/id`. */
  id: string
  title: string
  icon: Component
  load: () => Promise<Component>
}

/** The navigation, from top to bottom. */
export const screens: Screen[] = [
  { id: 'data', title: 'Data', icon: Database, load: () => import('./data/DataScreen.vue') },
  { id: 'review', title: 'Review', icon: ScanSearch, load: () => import('./review/ReviewScreen.vue') },
  { id: 'annotate', title: 'Annotate', icon: Highlighter, load: () => import('./annotate/AnnotateScreen.vue') },
  { id: 'coverage', title: 'Coverage', icon: Target, load: () => import('./coverage/CoverageScreen.vue') },
  { id: 'types', title: 'Types', icon: ListTree, load: () => import('./types/TypesScreen.vue') },
  { id: 'train', title: 'Train', icon: Sparkles, load: () => import('./train/TrainScreen.vue') },
  { id: 'inspect', title: 'Inspect', icon: Microscope, load: () => import('./inspect/InspectScreen.vue') },
  { id: 'team', title: 'Team', icon: Users, load: () => import('./team/TeamScreen.vue') },
  {
    id: 'exchange',
    title: 'Import and export',
    icon: ArrowLeftRight,
    load: () => import('./exchange/ExchangeScreen.vue'),
  },
]
