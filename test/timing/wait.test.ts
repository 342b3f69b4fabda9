import { getEventListeners } from 'node:events';
import { trace } from 'enum-fsm/inspect';
import { toStore } from 'enum-fsm/store';
import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import {
  expectMisuse,
  fails,
  flush,
  recorded,
  started,
  ticks,
  unhandledDuring,
  visits,
} from '../recorder.js';

describe('wait', () => {
  it("counts the machine's time, reports progress, and resumes once the caller yields", async () => {
    const { fsm } = started();
    const progress = [];
    fsm
      .on(
        'b',
        async (visit) => (await wait(visit, 4, (share) => progress.push(share)), visit.go('c')),
      )
      .go('b');
    await flush();
    fsm.update(1);
    ticks(fsm, 3, 2);
    expect([progress, fsm.state]).toEqual([[0.25, 0.75, 1], 'b']);
    await flush();
    expect(fsm.state).toBe('c');
  });

  it('is due after thirty ticks of a sixtieth, and for 0 after one tick', async () => {
    const { fsm, say, log } = started();
    fsm
      .off('*')
      .on(
        'b',
        (visit) => void (wait(visit, 0.5).then(say('half')), wait(visit, 0).then(say('zero'))),
      )
      .go('b');
    await flush();
    expect(log()).toBe('');
    ticks(fsm, 30, 1 / 60);
    await flush();
    expect(log()).toBe('zero half');
  });

  it('counts in an exit hook, where nothing else ticks', async () => {
    const { fsm, log } = started();
    fsm.on('a', { exit: (departure) => wait(departure, 2) }).go('b');
    fsm.update();
    await flush();
    expect(fsm.pending).toBe('b');
    fsm.update();
    await flush();
    expect(log()).toBe('-a +b');
  });

  it('works in a callback', async () => {
    const { fsm } = started();
    rules(fsm).onEvent('a', 'go', async (visit) => (await wait(visit, 1), visit.go('b')));
    send(fsm, 'go');
    fsm.update();
    await fsm.settled();
    expect(fsm.state).toBe('b');
  });

  it('rejects if the visit ends before, during or just after it', async () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    fsm.start();
    const waits = [wait(all[0], 1), wait(all[0], 5)];
    fsm.update();
    fsm.go('b');
    const results = await Promise.allSettled([...waits, wait(all[0], 1)]);
    expect(results.map(({ reason }) => reason.name)).toEqual([
      'AbortError',
      'AbortError',
      'AbortError',
    ]);
  });

  it('does not resume a script whose visit another one, due in the same tick, has ended', async () => {
    const { fsm, say, log } = started();
    fsm.on('b', async (visit) => (await wait(visit, 1), visit.go('c')));
    fsm.on('b', async (visit) => (await wait(visit, 1), say('ghost')())).go('b');
    fsm.update();
    await flush();
    expect(log()).toBe('-a +b ~b -b +c');
  });

  it('is aborted with an exit that stop cuts short, and is never an unhandled rejection', async () => {
    const { fsm } = recorded();
    let fade;
    fsm.on('a', {
      enter: (visit) => void wait(visit, 9),
      exit: (departure) => (fade = wait(departure, 9)),
    });
    expect(await unhandledDuring(() => (fsm.go('b'), fsm.stop()))).toEqual([]);
    await expect(fade).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('reports a throwing onProgress, and refuses bad arguments', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    wait((fsm.start(), all[0]), 5, fails('boom'));
    expect(() => fsm.update()).toThrow('boom');
    expectMisuse(() => wait(all[0], -1), 'invalid-time', 'wait()');
    expectMisuse(() => wait({ ...all[0] }, 1), 'invalid-argument', 'whole argument');
  });
});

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

it("ticks a state's waits before its children, whenever they began", () => {
  const { fsm, child, log, say, start } = recorded();
  const all = visits(fsm);
  fsm.on('a', (visit) => void wait(visit, 5, say('early')));
  nest(fsm, 'a', child('x'));
  start();
  wait(all[0], 5, say('late'));

  fsm.update(1);

  expect(log()).toBe('~a early late ~x');
});

it('skips the other waits once a progress callback has called go', () => {
  const { fsm, log, say, start } = recorded();
  fsm.on('a', (visit) => {
    wait(visit, 5, () => visit.go('b'));
    wait(visit, 5, say('second'));
  });
  start();

  fsm.update(1);

  expect(log()).toBe('~a -a +b');
});

it('reports no progress in a tick whose update hook has called go', () => {
  const { fsm, log, say, start } = recorded();
  fsm.on('a', {
    enter: (visit) => void wait(visit, 5, say('progress')),
    update: ({ go }) => go('b'),
  });
  start();

  fsm.update(1);

  expect(log()).toBe('~a -a +b');
});

it('gives an exit that a when rule begins none of that tick, each time', async () => {
  const fsm = createFSM({ initial: 'a' });
  const progress = [];
  fsm.on('a', { exit: (departure) => wait(departure, 2, (share) => progress.push(share)) });
  rules(fsm)
    .when('a', () => true, 'b')
    .after('b', 0, 'a');
  trace(fsm);

  for (let tick = 0; tick < 7; tick++) await (fsm.update(), flush());

  expect(progress).toEqual([0.5, 1, 0.5, 1]);
});

it('refuses a callback of wait that is no function', () => {
  const fsm = createFSM({ initial: 'a' }).on('a', (visit) => wait(visit, 1, 'fade'));

  expectMisuse(() => fsm.start(), 'invalid-hook', 'the callback of wait() is "fade"');
});
