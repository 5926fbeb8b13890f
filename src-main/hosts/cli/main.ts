import { Command } from 'commander'
import { explain } from '@main/files/explain'
import { VERSION } from '@main/files/package-path'
import { addPredict } from './commands/predict'
import { addAnalyze } from './commands/analyze'
import { addConvert } from './commands/convert'
import { addDemo } from './commands/demo'
import { addEvaluate } from './commands/evaluate'
import { addExportModel } from './commands/export-model'
import { addBuild } from './commands/build'
import { addFetch } from './commands/fetch'
import { addServe } from './commands/serve'
import { addTrain } from './commands/train'
import { addWorkbench } from './commands/workbench'
import { clearProgress } from './terminal'

// Each command imports its work only when it runs, so that start-up stays quick.
const program = new Command('handbox').description('A workbench for fine-grained entity recognition').version(VERSION)
addWorkbench(program)
addServe(program)
addDemo(program)
addBuild(program)
addFetch(program)
addTrain(program)
addPredict(program)
addExportModel(program)
addEvaluate(program)
addAnalyze(program)
addConvert(program)

try {
  await program.parseAsync()
} catch (error) {
  clearProgress()
  console.error(`handbox: ${explain(error)}`)
  process.exitCode = 1
}
