import '@shared/api/contract'
import '@fontsource-variable/inter'
import './theme/tokens.css'
import './theme/base.css'
import { createApp } from 'vue'
import { showError } from './components/toast'
import AppShell from './shell/AppShell.vue'
import { EngineError } from './shell/engine'
import { router } from './shell/router'

const app = createApp(AppShell).use(router)
// Whatever a screen does not handle is shown to the user; only our own faults also go to the console.
app.config.errorHandler = (error) => {
  showError(error)
  if (!(error instanceof EngineError)) console.error(error)
}
addEventListener('unhandledrejection', (event) => {
  showError(event.reason)
  if (event.reason instanceof EngineError) event.preventDefault()
})
app.mount('#app')
