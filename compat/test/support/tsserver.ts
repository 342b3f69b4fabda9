import { fork } from 'node:child_process';
import { on } from 'node:events';
import type { server } from 'typescript';
import { installed } from './run.js';

type Message = Partial<server.protocol.DefinitionResponse>;

/** Asks as an editor does. Only the server follows declaration maps; the bare service does not. */
export async function goToDefinition(place: server.protocol.FileLocationRequestArgs) {
  const flags = ['--useNodeIpc', '--disableAutomaticTypingAcquisition'];
  const tsserver = fork(installed('typescript/lib/tsserver.js'), flags, { execArgv: [] });
  try {
    tsserver.send({ type: 'request', seq: 1, command: 'open', arguments: { file: place.file } });
    tsserver.send({ type: 'request', seq: 2, command: 'definition', arguments: place });
    for await (const [message] of on(tsserver, 'message') as AsyncIterable<[Message]>) {
      if (message.command !== 'definition') continue;
      if (!message.success) throw new Error(message.message);
      return message.body ?? [];
    }
    return [];
  } finally {
    tsserver.kill();
  }
}
