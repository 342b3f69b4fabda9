import { createFSM, defineFSM, during } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, flush, gate, thrownBy } from '../recorder.js';

const REMEDIES = /settled\(\).*sequence or a task.*rerun/;

describe.each([
  { what: 'unfinished async enter hook', runs: 2, add: (fsm, work) => fsm.on('hurt', work) },
  {
    what: 'unfinished async callback',
    runs: 1,
    add: (fsm, work) => rules(fsm).after('hurt', 0, work),
  },
  { what: 'open during()', runs: 2, add: (fsm, work) => during(fsm, 'hurt', () => void work()) },
])('an $what', ({ what, add, runs }) => {
  function hurt() {
    const work = vi.fn(gate().hook);
    const child = createFSM({ name: 'hero', initial: 'hurt' });
    const fsm = createFSM({ initial: 'level' });
    add(child, work);
    nest(fsm, 'level', child);
    fsm.update();
    return { fsm, child, work };
  }

  it('is refused, with its machine, its state and the remedies', () => {
    const { fsm } = hurt();

    expectMisuse(() => save(fsm), 'invalid-argument', 'hero: cannot save "hurt"');
    expectMisuse(() => save(fsm), 'invalid-argument', `its ${what}`);
    expectMisuse(() => save(fsm), 'invalid-argument', REMEDIES);
  });

  it('is refused in a pause too', () => {
    const { fsm } = hurt();

    push(fsm, 'menu');

    expectMisuse(() => save(fsm), 'invalid-argument', '"hurt"');
  });

  it('is no obstacle once its state is left', () => {
    const { fsm, child } = hurt();

    child.go('well');

    expect(save(fsm).visit.children[0].visit.state).toBe('well');
  });

  it(`has run ${runs} times after a restore, with the option rerun`, () => {
    const { fsm, work } = hurt();

    restore(fsm, save(fsm, { rerun: true }));
    fsm.update();

    expect(work).toHaveBeenCalledTimes(runs);
  });
});

it('saves once an async enter hook has settled, and does not run it again', async () => {
  const enter = vi.fn(async () => undefined);
  const fsm = createFSM({ initial: 'a' }).on('a', enter).start();
  await fsm.settled();

  restore(fsm, save(fsm));

  expect(enter).toHaveBeenCalledOnce();
});

it('refuses an unfinished hook from the exit hook of its state', () => {
  const fsm = createFSM({ initial: 'a' }).on('a', {
    enter: gate().hook,
    exit: () => void save(fsm),
  });

  expect(thrownBy(() => fsm.go('b')).message).toMatch(REMEDIES);
});

describe('a task', () => {
  function paying(describeMore = () => undefined, work = async () => 'receipt') {
    const definition = defineFSM({ initial: 'cart', onError: () => undefined });
    const charge = vi.fn(work);
    describeMore(definition);
    task(definition, 'paying', charge, { done: 'paid' });
    return { original: definition.spawn(), copy: definition.spawn(), charge };
  }

  it.each(['enter', 'exit'])('is not lost to a save from an %s hook of its state', async (name) => {
    let snapshot;
    const { original, copy } = paying((definition) =>
      definition.on('paying', { [name]: ({ machine }) => void (snapshot ??= save(machine)) }),
    );
    original.go('paying');
    await flush();

    restore(copy, snapshot);
    await flush();

    expect(copy.dataIn('paid')).toBe('receipt');
  });

  it('does not run again once it has failed and left its state standing', async () => {
    const { original, copy, charge } = paying(undefined, () => Promise.reject(new Error('no')));
    original.go('paying');
    await flush();

    restore(copy, save(original));
    restore(copy, save(copy));

    expect(charge).toHaveBeenCalledOnce();
  });

  it('does not run again while its result waits for the state to resume', async () => {
    const { original, copy, charge } = paying();
    original.go('paying');
    push(original, 'menu');
    await flush();

    restore(copy, save(original));
    copy.go('paying');

    expect([copy.dataIn('paid'), charge.mock.calls.length]).toEqual(['receipt', 1]);
  });

  it('does not run after hydrate has skipped it', () => {
    const { original, copy, charge } = paying();
    hydrate(original, { state: 'paying' });

    restore(copy, save(original));

    expect(charge).not.toHaveBeenCalled();
  });
});

describe('a cycle', () => {
  function cyclic() {
    let reads = 0;
    const data = { items: Array.from({ length: 60_000 }, (_, id) => ({ id })) };
    Object.defineProperty(data, 'self', { enumerable: true, get: () => (reads++, data) });
    return { data, reads: () => reads };
  }

  it('in a large payload is refused at its first lap', () => {
    const { data, reads } = cyclic();
    const fsm = createFSM().start('a', data);

    expectMisuse(() => save(fsm), 'invalid-argument', /"a".*a cycle/);
    expect(reads()).toBe(1);
  });

  it("in a snapshot's data is refused likewise", () => {
    const { data, reads } = cyclic();
    const fsm = createFSM().start('a');
    const snapshot = save(fsm);
    snapshot.visit.data = data;

    expectMisuse(() => restore(fsm, snapshot, { restart: true }), 'invalid-snapshot', 'a cycle');
    expect(reads()).toBe(1);
  });
});

it('goes on with an async exit if a queued restore no longer fits at its turn', async () => {
  const exit = gate();
  const fsm = createFSM({ initial: 'a', onError: () => undefined }).start();
  const snapshot = save(fsm);
  fsm.on('a', { exit: exit.hook });
  rules(fsm).onEvent('a', 'rewind', ({ go }) => {
    go('b');
    restore(fsm, snapshot);
    snapshot.dt = -1;
  });

  send(fsm, 'rewind');
  await exit.open();

  expect(fsm.state).toBe('b');
});
