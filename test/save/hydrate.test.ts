import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { push, stackOf } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { cooldown } from 'enum-fsm/timing';
import { buildSync } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../compiler.js';
import { expectMisuse, recorded, started } from '../recorder.js';

it('puts a machine into a state, with no hook, listener or check', () => {
  const { fsm, log, listen } = recorded();
  listen(fsm);
  precondition(fsm, '*', 'b', () => false);

  hydrate(fsm, { state: 'b', data: 7, time: 3 });

  expect(fsm).toMatchObject({ state: 'b', previous: undefined, time: 3, running: true });
  expect(fsm.dataIn('b')).toBe(7);
  expect(log()).toBe('');
});

it('runs as usual from there', () => {
  const { fsm, log } = recorded();
  hydrate(fsm, { state: 'b' });

  fsm.update();
  fsm.go('c');

  expect(log()).toBe('~b -b +c');
});

it('is followed by a store', () => {
  const { fsm } = recorded();
  const seen = [];
  toStore(fsm).subscribe(({ state }) => seen.push(state));

  hydrate(fsm, { state: 'b' });

  expect(seen).toEqual(['a', 'b']);
});

it('forgets the earlier run of a stopped machine', () => {
  const { fsm } = started();
  cooldown(fsm, 'a', 10);
  push(fsm, 'menu');
  fsm.stop();

  hydrate(fsm, { state: 'b' });

  expect(stackOf(fsm)).toEqual(['b']);
  expect(fsm.can('a')).toBe(true);
});

it('does not enter the state of the row at a later start', () => {
  const { fsm, log } = recorded();
  hydrate(fsm, { state: 'b' });

  fsm.stop();
  fsm.start();

  expect(log()).toBe('-b +a');
});

it('needs no initial state', () => {
  const fsm = createFSM();
  const copy = createFSM();

  hydrate(fsm, { state: 'a' });
  restore(copy, save(fsm));

  expect(copy.state).toBe('a');
});

describe('time', () => {
  it.each([
    { time: 9, state: 'b' },
    { time: 10, state: 'c' },
    { time: 1e6, state: 'c' },
  ])('of $time leaves update(0) in $state', ({ time, state }) => {
    const { fsm } = recorded();
    rules(fsm).after('b', 10, 'c').after('c', 1, 'd');
    hydrate(fsm, { state: 'b', time });

    fsm.update(0);

    expect(fsm.state).toBe(state);
  });

  it('counts the callbacks that were due as run, also in a snapshot', () => {
    const reminding = () => {
      const tools = recorded();
      rules(tools.fsm)
        .after('b', 5, tools.say('due'))
        .after('b', () => 2, tools.say('drawn'))
        .after('b', 6, tools.say('later'));
      return tools;
    };
    const original = reminding();
    const copy = reminding();

    hydrate(original.fsm, { state: 'b', time: 5 });
    restore(copy.fsm, save(original.fsm));
    original.fsm.update(1);
    copy.fsm.update(1);

    expect(original.log()).toBe('~b later');
    expect(copy.log()).toBe('~b later');
  });
});

describe.each([0, 100])('a state whose progress a row cannot tell, at the time %i,', (time) => {
  const idle = () => undefined;

  it.each([
    ['its sequence', (fsm, state) => sequence(fsm, state).wait(2)],
    ['a guard', (fsm, state) => rules(fsm).after(state, 5, idle, { if: () => true })],
    ['a delay of 0', (fsm) => rules(fsm).after('*', 0, idle)],
  ])('is refused for %s, also in a child', (cause, add) => {
    const [fsm, parent] = [createFSM({ initial: 'a' }), createFSM({ initial: 'a' })];
    const child = defineFSM({ initial: 'x' });
    add(fsm, 'b');
    add(child, 'x');
    nest(parent, 'b', child);

    expectMisuse(
      () => hydrate(fsm, { state: 'b', time }),
      'invalid-argument',
      new RegExp(`"b".*${cause}`),
    );
    expectMisuse(
      () => hydrate(parent, { state: 'b', time }),
      'invalid-argument',
      new RegExp(`"x".*${cause}`),
    );
    expect([fsm.running, parent.running]).toEqual([false, false]);
  });

  it('is not one whose guarded timer leaves it, nor one beside a sequence', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).after('b', 0, 'a', { if: () => false });
    sequence(fsm, 'a').wait(1);

    hydrate(fsm, { state: 'b', time });

    expect(fsm.state).toBe('b');
  });
});

describe('children', () => {
  it('are in their initial states at any depth, whatever their history or entry', () => {
    const { fsm, child, log } = recorded();
    const middle = child('x');
    nest(middle, 'x', child('p'));
    nest(fsm, 'a', middle, { history: true, entry: () => 'y' });
    fsm.start().stop();
    log();

    hydrate(fsm, { state: 'a' });
    expect(activePaths(fsm)).toEqual([['a', 'x', 'p']]);
    fsm.update();

    expect(log()).toBe('~a ~x ~p');
  });

  it('that have no initial state are started by their entry at the next tick', () => {
    const { fsm, child } = recorded();
    nest(fsm, 'b', child(undefined), { entry: () => 'y' });
    hydrate(fsm, { state: 'b' });

    fsm.update();

    expect(activePaths(fsm)).toEqual([['b', 'y']]);
  });

  it('are not taken from another tree that they are running in', () => {
    const shared = createFSM({ initial: 'x' });
    const [owner, other] = [recorded().fsm, recorded().fsm];
    nest(owner, 'a', shared);
    nest(other, 'b', shared);
    owner.start();

    hydrate(other, { state: 'b' });

    expectMisuse(() => other.update(), 'invalid-nesting', 'running elsewhere');
    expect(shared.time).toBe(0);
  });
});

describe('refuses', () => {
  it('a bad row, and changes nothing', () => {
    const fsm = createFSM({ initial: 'a', states: ['a', 'b'] });

    expectMisuse(() => hydrate(fsm, { state: 'c' }), 'unknown-state', '"c"');
    expectMisuse(() => hydrate(fsm, undefined), 'unknown-state', 'undefined');
    expectMisuse(() => hydrate(fsm, { state: 'b', time: -1 }), 'invalid-time', 'hydrate()');
    expectMisuse(() => hydrate(fsm, { state: 'b', time: '5' }), 'invalid-time', '"5"');
    expect(fsm.running).toBe(false);
  });

  it('a machine that runs, and a child', () => {
    const { fsm } = started();
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'b', child);

    expectMisuse(() => hydrate(fsm, { state: 'b' }), 'invalid-argument', 'Stop it first');
    expectMisuse(() => hydrate(child, { state: 'x' }), 'invalid-nesting', 'root');
  });

  it('a call from a hook, unless the machine has stopped by its turn', () => {
    const { fsm } = started();
    fsm.on('b', () => hydrate(fsm, { state: 'd' }));
    fsm.on('c', () => {
      fsm.stop();
      hydrate(fsm, { state: 'd' });
    });

    expectMisuse(() => fsm.go('b'), 'invalid-argument', 'it is in "b"');
    fsm.go('c');
    expect(fsm).toMatchObject({ state: 'd', running: true });
  });
});

it('is bundled without the snapshot code', () => {
  const { metafile } = buildSync({
    stdin: { contents: "export { hydrate } from './src/save/index.ts';", resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });

  const { inputs } = Object.values(metafile.outputs)[0];
  const used = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput);

  expect(used.filter((file) => file.startsWith('src/save/'))).toEqual(['src/save/hydrate.ts']);
});
