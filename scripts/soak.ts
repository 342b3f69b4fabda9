// Makes ten million changes with async hooks, waits and listeners, and fails if the heap grows.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createFSM } from 'enum-fsm';
import { wait } from 'enum-fsm/timing';

const CHANGES = 10_000_000;
const SAMPLES = 10;
const TOLERATED_BYTES = 1_000_000;

let changes = 0;
const fsm = createFSM<'waits' | 'hangs' | 'fades' | 'cut' | 'plain'>({ initial: 'waits' })
  .on('waits', {
    async enter(visit) {
      await wait(visit, 1);
      visit.go('hangs');
    },
  })
  .on('hangs', { enter: () => new Promise<void>(() => undefined), update: ({ go }) => go('fades') })
  .on('fades', { update: ({ go }) => go('cut'), exit: () => Promise.resolve() })
  .on('cut', { enter: (visit) => wait(visit, 100), update: ({ go }) => go('plain') })
  .on('plain', { update: ({ go }) => go('waits') });
fsm.onChange(() => changes++);

async function runUntil(count: number): Promise<number> {
  while (changes < count) {
    const unsubscribe = fsm.onChange(() => undefined);
    fsm.update();
    void fsm.settled();
    await Promise.resolve();
    unsubscribe();
  }
  await nextTurn();
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const heaps: number[] = [];
for (let sample = 1; sample <= SAMPLES; sample++) {
  heaps.push(await runUntil((sample * CHANGES) / SAMPLES));
  console.log(
    `${changes.toLocaleString('en')} changes: ${((heaps.at(-1) ?? 0) / 1e6).toFixed(2)} MB`,
  );
}
if (Math.max(...heaps) - (heaps[0] ?? 0) > TOLERATED_BYTES) throw new Error('The heap grew.');
