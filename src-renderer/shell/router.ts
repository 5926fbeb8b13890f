import { createRouter, createWebHashHistory } from 'vue-router'
import { screens } from '../screens'
// Takes the token out of the address before the router reads it.
import './engine'

export const router = createRouter({
  history: createWebHashHistory('/'),
  routes: [
    ...screens.map(({ id, load }) => ({ name: id, path: `/${id}`, component: load })),
    { path: '/:rest(.*)', component: { render: () => null } },
  ],
})
