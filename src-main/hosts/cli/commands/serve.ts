import { type Command, InvalidArgumentError } from 'commander'
import { wholeNumber } from '../terminal'

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the workbench for a browser on this machine')
    .argument('[project]', 'a project folder; a new or empty folder becomes one')
    .option('--port <number>', 'the port to listen on (default: 7118, or the next that is free)', portNumber)
    .action((folder: string | undefined, { port }: { port?: number }) => serve(folder, port))
}

export async function serve(folder: string | undefined, port?: number): Promise<void> {
  const { startServer } = await import('../../server')
  const server = await startServer({ folder, port })
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close().then(() => process.exit()))
  console.error('Handbox is running. Open this link in a browser; press Ctrl+C to stop.')
  console.log(server.url)
}

function portNumber(text: string): number {
  const port = wholeNumber(text)
  if (port > 65535) throw new InvalidArgumentError('Give a port up to 65535.')
  return port
}
