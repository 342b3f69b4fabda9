// A connection that keeps itself up. It needs no loop: run it with `realtime`.
import type { Socket } from 'node:net';
import { createFSM, during, type Machine } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { rules, send } from 'enum-fsm/rules';
import { dial, type Address } from './dial.js';

export enum State {
  Dialling,
  Open,
  Waiting,
  Closed,
}

interface Types {
  context: { retries: number };
  data: { [State.Open]: Socket };
  events: Record<'dropped' | 'silent' | 'close', undefined>;
}

export type Client = Machine<State, Types>;

// In seconds, and short, so that the example is soon over.
const DIAL_TIMEOUT = 0.5;
const FIRST_BACKOFF = 0.1;
const LONGEST_BACKOFF = 2;
const HEARTBEAT = 0.2;

const MOST_MISSED_BEATS = 3;

/** Doubles with each retry. With many clients, add some chance, or all come back at once. */
function backoff({ context }: { context: Types['context'] }): number {
  return Math.min(FIRST_BACKOFF * 2 ** context.retries, LONGEST_BACKOFF);
}

export function createClient(address: Address, log: (text: string) => void): Client {
  const client = createFSM<State, Types>({
    name: 'client',
    states: State,
    initial: State.Dialling,
    context: { retries: 0 },
    onError: console.error,
  })
    .allow({
      '*': [State.Closed],
      [State.Dialling]: [State.Open, State.Waiting],
      [State.Open]: [State.Waiting],
      [State.Waiting]: [State.Dialling],
      [State.Closed]: [],
    })
    .on(State.Open, { enter: ({ context }) => (context.retries = 0) })
    .on(State.Waiting, { exit: ({ context }) => context.retries++ });

  task(
    client,
    State.Dialling,
    async ({ signal }) => {
      const socket = await dial(address);
      // After a timeout or a close the result is dropped, so nothing else would free it.
      if (signal.aborted) {
        socket.destroy();
        log('frees a socket that came too late');
      }
      return socket;
    },
    { done: State.Open, failed: State.Waiting },
  );

  // The socket and its heartbeat last as long as the state, however that ends.
  during(client, State.Open, ({ data: socket }) => {
    let missed = 0;
    const heartbeat = setInterval(() => {
      if (missed++ < MOST_MISSED_BEATS) socket.write('ping\n');
      else send(client, 'silent');
    }, HEARTBEAT * 1000);
    const onClose = (): unknown => send(client, 'dropped');
    socket.on('close', onClose).on('data', () => (missed = 0));

    return () => {
      clearInterval(heartbeat);
      socket.off('close', onClose).destroy();
    };
  });

  rules(client)
    .after(State.Dialling, DIAL_TIMEOUT, State.Waiting, { label: 'timeout' })
    .after(State.Waiting, backoff, State.Dialling, { label: 'retry' })
    .onEvent(State.Open, 'dropped', State.Waiting)
    .onEvent(State.Open, 'silent', State.Waiting)
    .onEvent('*', 'close', State.Closed);

  return client;
}
