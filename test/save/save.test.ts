import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseChart } from 'enum-fsm/chart';
import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { onResume, pop, push, stackOf } from 'enum-fsm/stack';
import { buffer, wait } from 'enum-fsm/timing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectMisuse, gate, recorded, thrownBy, visits } from '../recorder.js';
import { defineRandom, drive } from './kitchen-sink.js';

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Two machines of one description, and the first's snapshot once `act` has been at it. */
function twins(describeOne, act) {
  const [original, copy] = [recorded(), recorded()].map((tools) => ({
    ...tools,
    extra: describeOne(tools),
  }));
  act(original);
  return { ...copy, original, snapshot: throughJson(save(original.fsm, { rerun: true })) };
}

function unfinishedHook(say) {
  return async () => {
    say('script')();
    await gate().hook();
  };
}

function withChild({ fsm, child }) {
  const inner = child('x').on('y', {});
  nest(fsm.on('b', {}), 'a', inner, { history: true });
  return inner;
}

it('gives the same run as the original, from any tick, with every extra in use', () => {
  const kinds = new Set();
  fc.assert(
    fc.property(fc.noBias(fc.nat()), fc.nat(60), fc.boolean(), (seed, tick, isUsed) => {
      const original = defineRandom(seed).spawn({ seed, log: [] });
      for (let count = 0; count < tick; count++) drive(original);
      const snapshot = save(original);
      const copy = defineRandom(seed).spawn({ seed: 1, log: [] });
      if (isUsed) for (let count = 0; count < 20; count++) drive(copy);
      restore(copy, throughJson(snapshot));
      expect(save(copy)).toStrictEqual(throughJson(snapshot));
      for (const [, kind] of JSON.stringify(snapshot).matchAll(/"(\w+)":(?:\[[{\dt]|0\.\d)/g))
        kinds.add(kind);

      for (const machine of [original, copy]) {
        Object.assign(machine.context, { seed: tick, log: [] });
        for (let count = 0; count < 40; count++) drive(machine);
      }
      expect(copy.context.log).toEqual(original.context.log);
    }),
    { seed: 1, numRuns: 300, endOnFailure: true },
  );
  expect([...kinds]).toEqual(
    expect.arrayContaining([
      'stack',
      'dormant',
      'children',
      'cooldowns',
      'buffered',
      'contests',
      'baseline',
      'carry',
      'delays',
      'fired',
    ]),
  );
});

describe('restore', () => {
  it('keeps the rest of a timer, and the history of a child', () => {
    const { fsm, snapshot } = twins(
      (tools) => (rules(tools.fsm).after('b', 1, 'a'), withChild(tools)),
      ({ fsm, extra }) => (childOf(fsm.start(), extra).go('y'), fsm.go('b'), fsm.update(0.4)),
    );
    restore(fsm, snapshot);
    fsm.update(0.59);
    expect([snapshot.version, fsm.state, fsm.previous]).toEqual([2, 'b', 'a']);
    fsm.update(0.01);
    expect(activePaths(fsm)).toEqual([['a', 'y']]);
  });

  it('takes a state whose timer fired a rounding error early', () => {
    const { fsm, snapshot, original } = twins(
      ({ fsm }) => rules(fsm).after('a', 0.8, 'b').after('b', 1, 'a'),
      ({ fsm }) => Array.from({ length: 8 }, () => fsm.update(0.1)),
    );
    restore(fsm, snapshot);
    expect([original.fsm.state, fsm.state, snapshot.visit.details]).toEqual(['b', 'b', null]);
  });

  it('ends the old visits, runs no hooks, and tells the listeners', async () => {
    const { fsm, snapshot, log, listen, start } = twins(withChild, ({ fsm }) => fsm.go('b'));
    const all = visits(fsm);
    start();
    const waiting = wait(all[0], 1);
    listen(fsm);
    restore(fsm, snapshot);
    expect([log(), all[0].signal.aborted, all[0].go('c')]).toEqual(['a>b', true, false]);
    await expect(waiting).rejects.toThrow('outlived');
  });

  it('runs the exit and enter hooks of whole trees and stacks, if asked', () => {
    const { fsm, snapshot, log, listen, extra } = twins(
      withChild,
      ({ fsm, extra }) => (childOf(fsm.start(), extra).go('y'), push(fsm, 'b')),
    );
    listen(childOf(fsm.start(), extra));
    push(fsm, 'c');
    log();
    listen(fsm);
    restore(fsm, snapshot, { enter: true });
    expect([log(), stackOf(fsm)]).toEqual(['-c -x -a +a +y +b x>y c>b', ['a', 'b']]);
  });

  it('brings back a machine that was new, or stopped, and where it began', () => {
    const { fsm, log } = recorded();
    const all = visits(fsm);
    const fresh = save(fsm);
    fsm.start('b', { n: 1 }).go('c');
    fsm.stop();
    const stopped = save(fsm);
    restore(fsm, fresh);
    log();
    fsm.update();
    restore(fsm, stopped);
    expect([fsm.go('a'), fsm.state, fsm.start().state, all.at(-1).data, log()]).toEqual([
      false,
      'c',
      'b',
      { n: 1 },
      '+a ~a +b',
    ]);
  });

  it('shares no data with the snapshot, which can be used again', () => {
    const fsm = createFSM().on('a', { update: ({ data }) => data.list.push(1) });
    const snapshot = save(fsm.start('a', { list: [] }));
    fsm.update();
    restore(fsm, snapshot);
    fsm.update();
    expect(snapshot.visit.data).toEqual({ list: [] });
  });

  it('waits its turn in a step, and cuts an async exit short', () => {
    const { fsm, snapshot, log, start } = twins(withChild, ({ fsm }) => fsm.go('b'));
    const exit = gate();
    start();
    fsm.on('a', { exit: (it) => (restore(fsm, snapshot), exit.hook(it)) }).go('c');
    expect([fsm.state, fsm.pending, exit.scope.signal.aborted, log()]).toEqual([
      'b',
      undefined,
      true,
      '-x -a',
    ]);
  });

  it('takes a state that only go has named', () => {
    const original = createFSM({ initial: 'a' });
    original.go('7');
    const copy = createFSM({ initial: 'a' });
    restore(copy, throughJson(save(original)));
    expect(copy.state).toBe('7');
  });

  it("takes back a snapshot whose history a chart's reload has outdated", () => {
    const chart = (state) =>
      parseChart(
        JSON.stringify({
          version: 1,
          initial: 'a',
          states: {
            a: { children: [{ initial: state, history: true, states: { [state]: {} } }] },
            b: {},
          },
        }),
      );
    const fsm = createFSM();
    loadChart(fsm, chart('old'));
    fsm.go('b');
    loadChart(fsm, chart('new'));
    restore(fsm, save(fsm));
    fsm.go('a');
    expect(activePaths(fsm)).toEqual([['a', 'new']]);
  });
});

it('sends a machine on that is restored into a state that has left its chart', () => {
  const fsm = createFSM({ states: ['a', 'b'] });
  loadChart(fsm, { version: 1, initial: 'a', states: { a: {}, b: {} } });
  const snapshot = save(fsm.start('b'));
  loadChart(fsm, { version: 1, initial: 'a', states: { a: {} } });
  restore(fsm, snapshot);
  fsm.update();
  expect(fsm.state).toBe('a');
});

describe('what a promise was doing', () => {
  it('is done again for an async enter, and the children stay as they were', () => {
    const { fsm, snapshot, log } = twins(
      (tools) => withChild({ ...tools, fsm: tools.fsm.on('a', unfinishedHook(tools.say)) }),
      ({ fsm, extra }) => (childOf(fsm.start(), extra).go('y'), fsm.update(2)),
    );
    restore(fsm, snapshot);
    expect([log(), activePaths(fsm), fsm.time]).toEqual(['script', [['a', 'y']], 2]);
  });

  it('is skipped for an async exit, which arrives without the waiting requests', () => {
    const { fsm, snapshot, log } = twins(
      (tools) => (tools.fsm.on('b', { exit: gate().hook }), withChild(tools)),
      ({ fsm }) => (fsm.start('b').go('a', 'gift'), fsm.go('c')),
    );
    restore(fsm, snapshot);
    expect([log(), fsm.previous, save(fsm).visit.data]).toEqual(['+a +x', 'b', 'gift']);
  });

  it('resumes the state that a pop was heading for', () => {
    const { fsm, snapshot, log } = twins(
      ({ fsm, say }) => onResume(fsm.on('b', { exit: gate().hook }), 'a', say('resumed')),
      ({ fsm }) => (push(fsm, 'b'), pop(fsm)),
    );
    restore(fsm, snapshot);
    expect([log(), stackOf(fsm)]).toEqual(['resumed', ['a']]);
  });
});

describe('what was still to happen', () => {
  it("includes a paused visit's go", () => {
    const { fsm, snapshot } = twins(
      ({ fsm }) => visits(fsm),
      ({ fsm, extra }) => (push(fsm, 'menu'), extra[0].go('play', 'gift')),
    );
    restore(fsm, snapshot);
    pop(fsm);
    expect([stackOf(fsm), save(fsm).visit.data]).toEqual([['play'], 'gift']);
  });

  it('includes the async enter of a state that a pop was heading for', () => {
    const { fsm, snapshot, log } = twins(
      ({ fsm, say }) =>
        onResume(
          fsm.on('a', unfinishedHook(say)).on('b', { exit: gate().hook }),
          'a',
          say('resumed'),
        ),
      ({ fsm }) => (push(fsm, 'b'), pop(fsm)),
    );
    restore(fsm, snapshot);
    expect(log()).toBe('script resumed');
  });

  it('includes the start of a region', () => {
    const [parent, first, second] = ['a', 'x', 'p'].map((initial) => defineFSM({ initial }));
    const snapshots = [];
    nest(
      parent,
      'a',
      first.on('x', () => snapshots.push(save(original))),
    );
    nest(parent, 'a', second);
    const original = parent.spawn();
    original.start();
    nest(parent, 'a', defineFSM({ initial: 'late' }));
    snapshots[0].visit.children.push(null);
    for (const snapshot of [snapshots[0], save(original)]) {
      const copy = parent.spawn();
      restore(copy, snapshot);
      copy.update();
      expect(activePaths(copy).join(' ')).toBe('a,x a,p a,late');
    }
  });
});

describe('save', () => {
  const cycle = {};
  cycle.self = cycle;

  it.each([
    [new Map(), 'Map'],
    [{ at: new Date(0) }, 'Date'],
    [[NaN], 'NaN'],
    [[undefined], 'undefined'],
    [() => 1, 'function'],
    [1n, 'bigint'],
    [cycle, 'cycle'],
  ])('names the state whose data holds %s', (data, what) => {
    const { fsm } = recorded();
    fsm.go('hurt', data);
    expectMisuse(() => save(fsm), 'invalid-argument', new RegExp(`"hurt".*${what}`));
  });

  it('names the event whose payload cannot be saved, and refuses a child', () => {
    const [fsm, inner] = [createFSM({ initial: 'a' }), createFSM({ initial: 'x' })];
    nest(fsm, 'a', inner);
    buffer(fsm, 'jump', 1);
    send(fsm, 'jump', new Set());
    expectMisuse(() => save(fsm), 'invalid-argument', '"jump"');
    expectMisuse(() => save(inner), 'invalid-nesting', 'root');
  });
});

describe('a bad snapshot', () => {
  const made = () => twins(withChild, ({ fsm }) => fsm.start());
  const stackedOnItself = (it) => ({ ...it, details: { stack: [it.visit] } });

  it.each([
    ['nothing', () => null, 'snapshot must be an object'],
    ['text', (it) => JSON.stringify(it), 'JSON.parse'],
    ['newer', (it) => ({ ...it, version: 3 }), 'version 3, which is newer'],
    ['of another library', () => ({ status: 'active', value: 'a' }), 'save() did not make it'],
    ['truncated', (it) => ({ ...it, details: undefined }), 'snapshot.details is missing'],
    ['without a visit', (it) => ({ ...it, visit: null }), 'is running but has no visit'],
    ['without an origin', (it) => ({ ...it, origin: null }), 'has a visit but no origin'],
    [
      'new, with a visit',
      (it) => ((it.status = 'new'), (it.visit.children = []), it),
      'is new but has a visit',
    ],
    ['with a stray key', (it) => ({ ...it, state: 'b' }), 'unknown key "state"'],
    ['edited', (it) => ((it.visit.time = -1), it), 'snapshot.visit.time must be a number'],
    [
      'with an unknown state',
      (it) => ((it.visit.children[0].visit.state = 'z'), it),
      '"z" inside "a": the machine has no such state',
    ],
    ['with a state twice', stackedOnItself, 'would hold that state twice'],
    [
      'stopped, with a stack',
      (it) => ((it.status = 'stopped'), (it.visit.children = []), stackedOnItself(it)),
      'is stopped but has paused visits',
    ],
    [
      'of another machine',
      () => save(defineFSM({ initial: 'q' }).spawn().start()),
      '"q": the machine has no such state',
    ],
    [
      'of version 1, from before a child was added',
      (it) => ((it.version = 1), (it.visit.children = []), it),
      'has gained a child',
    ],
    [
      'a cycle',
      (it) => ((it.visit.children[0].visit.children = it.visit.children), it),
      'holds a cycle',
    ],
  ])('that is %s is refused with the reason, and changes nothing', (_, spoil, reason) => {
    const { fsm, snapshot, log, listen } = made();
    fsm.go('b');
    log();
    listen(fsm);
    const before = save(fsm);
    expectMisuse(() => restore(fsm, spoil(snapshot), { enter: true }), 'invalid-snapshot', reason);
    expect([save(fsm), log(), fsm.states]).toEqual([before, '', ['a', 'b']]);
  });

  it('is refused if any key that the format requires is dropped', () => {
    const optional = ['data', 'payload', 'originData', 'regionMarks', 'carry', 'undeclared'];
    const keysOf = (value, areOptional) =>
      value && typeof value === 'object'
        ? Object.keys(value)
            .filter((key) => !optional.includes(key))
            .flatMap((key) => [
              ...(areOptional || Array.isArray(value) ? [] : [[value, key]]),
              ...keysOf(value[key], key === 'details'),
            ])
        : [];
    for (let seed = 0; seed < 10; seed++) {
      const machine = defineRandom(seed).spawn({ seed, log: [] });
      for (let count = 0; count < 15; count++) drive(machine);
      const snapshot = save(machine);
      for (const [owner, key] of keysOf(snapshot)) {
        const kept = owner[key];
        if (key === 'children' && !('time' in owner)) continue; // Version 1 has none in `dormant`.
        owner[key] = undefined;
        expect(thrownBy(() => restore(machine, snapshot))?.code, key).toBe('invalid-snapshot');
        owner[key] = kept;
      }
    }
  });

  it('is refused whole, or else runs, whatever is changed in it', () => {
    const junk = fc.constantFrom(
      undefined,
      null,
      -1,
      0,
      1,
      'a',
      'd',
      'zz',
      '*',
      'running',
      'stopped',
      'enter',
      'resume',
      [],
      {},
      true,
    );
    const slotsOf = (value) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
        : [];
    let refusals = 0;
    fc.assert(
      fc.property(fc.nat(40), fc.noBias(fc.nat()), junk, (seed, where, value) => {
        const machine = defineRandom(seed).spawn({ seed, log: [] });
        for (let count = 0; count < 15; count++) drive(machine);
        const [before, spoiled] = [save(machine), save(machine)];
        const slots = slotsOf(spoiled);
        const [owner, key] = slots[where % slots.length];
        owner[key] = value;
        const outcome = thrownBy(() => {
          restore(machine, spoiled);
          for (let count = 0; count < 10; count++) drive(machine);
          throw 'ran';
        });
        if (outcome === 'ran') return;
        refusals++;
        expect([outcome.code, save(machine)]).toEqual(['invalid-snapshot', before]);
      }),
      { seed: 1, numRuns: 600 },
    );
    expect(refusals).toBeGreaterThan(250);
  });
});
