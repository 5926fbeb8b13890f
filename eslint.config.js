import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import globals from 'globals'
import ts from 'typescript-eslint'

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] })
const node = { group: ['node:*'], message: 'This code also runs in the browser.' }
const electron = { regex: '^electron$', message: 'Only the desktop host may use Electron.' }
const engine = { regex: '^@main/|src-main/', message: 'Go through the API, or move the code to src-shared.' }
const renderer = { regex: 'src-renderer/', message: 'Nothing imports the renderer.' }
const hosts = { regex: '^(@main|\\.\\.)(/\\.\\.)*/hosts/', message: 'Imports run from hosts to the API to the work.' }
const api = { regex: '^(@main|\\.\\.)(/\\.\\.)*/api/', message: 'Imports run from hosts to the API to the work.' }

export default ts.config(
  { ignores: ['out', 'dist'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/essential'],
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['src-shared/**'], rules: forbid(node, electron, engine, renderer) },
  { files: ['src-renderer/**'], rules: forbid(node, electron, engine) },
  { files: ['src-main/**'], rules: forbid(electron, renderer, hosts, api) },
  { files: ['src-main/api/**'], rules: forbid(electron, renderer, hosts) },
  { files: ['src-main/hosts/**'], rules: forbid(electron, renderer) },
  { files: ['src-main/hosts/desktop/**'], rules: forbid(renderer) },
)
