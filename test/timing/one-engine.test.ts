import { getEventListeners } from 'node:events';
import { defineFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { toStore } from 'enum-fsm/store';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { flush, started } from '../recorder.js';

describe('a wait that an update hook begins', () => {
  function waiter() {
    return defineFSM({ initial: 'a' }).on('a', {
      update(visit) {
        if (visit.time === 1) wait(visit, 2).then(() => visit.go('b'));
      },
    });
  }

  async function ticksUntilArrival(machine) {
    let count = 0;
    while (!machine.is('b') && count < 9) {
      machine.update();
      count++;
      await flush();
    }
    return count;
  }

  it('ends on the same tick for every spawn', async () => {
    const definition = waiter();
    const arrivals = [];

    for (let spawn = 0; spawn < 3; spawn++)
      arrivals.push(await ticksUntilArrival(definition.spawn()));

    expect(arrivals).toEqual([2, 2, 2]);
  });

  it.each([
    { watcher: 'a trace', watch: (machine) => trace(machine) },
    { watcher: 'a store', watch: (machine) => toStore(machine).subscribe(() => undefined) },
  ])('ends on that tick under $watcher too', async ({ watch }) => {
    const machine = waiter().spawn();
    watch(machine);

    const arrival = await ticksUntilArrival(machine);

    expect(arrival).toBe(2);
  });
});

describe('many waits in one async exit', () => {
  it('leave no listener on its signal', async () => {
    const { fsm } = started();
    let signal;
    fsm.on('a', {
      exit(departure) {
        signal = departure.signal;
        return Promise.all(Array.from({ length: 11 }, () => wait(departure, 1)));
      },
    });

    fsm.go('b');
    const listeners = getEventListeners(signal, 'abort');
    fsm.update();
    await flush();

    expect(listeners).toEqual([]);
    expect(fsm.state).toBe('b');
  });
});
