import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { trace, type TraceEntry } from 'enum-fsm/inspect';
import { send } from 'enum-fsm/rules';
import { realtime } from 'enum-fsm/timing';
import { createClient, State } from './client.js';
import { createFlakyServer } from './server.js';

const HOST = '127.0.0.1';

function inWords({ from, to, label, event, reason }: TraceEntry): string {
  const change = [from, to].flatMap((state) => State[Number(state)] ?? []).join(' → ');
  const why = event === undefined ? label : `on ${String(event)}`;
  return change.padEnd(20) + [why, reason].filter(Boolean).join(': ');
}

/** Runs the client against a server of its own, in real time, and prints each line as it happens. */
export async function playConnection(print: (line: string) => void): Promise<void> {
  const start = performance.now();
  const logOf = (who: string) => (text: string) => {
    const seconds = (performance.now() - start) / 1000;
    print(`${seconds.toFixed(2).padStart(6)}  ${who}  ${text}`.trimEnd());
  };
  const [serverLog, clientLog] = [logOf('server'), logOf('client')];

  const server = createFlakyServer(serverLog);
  await once(server.listen(0, HOST), 'listening');
  const { port } = server.address() as AddressInfo;

  const client = createClient({ host: HOST, port }, clientLog);
  trace(client, {
    onEntry(entry) {
      clientLog(inWords(entry));
    },
  });
  realtime(client);

  await once(server, 'enough');
  send(client, 'close'); // Closed has no deadline, so `realtime` keeps no timer.
  await once(server.close(), 'close'); // This waits for every connection to end.
  serverLog('has no connection left');
}
