import { createFSM, defineFSM } from 'enum-fsm';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorder, started } from '../recorder.js';

describe('on and off', () => {
  it('runs hooks in the order bound, wildcards included, also for states named later', () => {
    const { say, log } = recorder();
    const fsm = createFSM()
      .on('a', say('1'))
      .on('*', say('2'))
      .on(['a', 'b', 'a'], { enter: say('3') });
    fsm.go('a');
    fsm.go('b');
    fsm.go('c');
    expect(log()).toBe('1 2 3 2 3 2');
  });

  it('takes hooks by position, with gaps', () => {
    const { say, log } = recorder();
    const fsm = createFSM({ initial: 'a' })
      .on('a', say('in'), say('tick'), say('out'))
      .on('a', undefined, say('tock'));
    fsm.on('a', null, undefined, say('bye')).update();
    fsm.stop();
    expect(log()).toBe('in tick tock out bye');
  });

  it('takes off the last copy of a hook, as a delegate does', () => {
    const { say, log } = recorder();
    const [one, two] = [say('1'), say('2')];
    const fsm = createFSM().on('a', one).on('a', two).on('a', one, undefined, one);
    fsm
      .off('a', { enter: one })
      .off('a', { enter: say('never bound') })
      .start('a')
      .stop();
    expect(log()).toBe('1 2 1');
  });

  it("takes off all of one state's hooks, or every state's", () => {
    const { fsm, log } = started();
    fsm.off('b').go('b');
    fsm.go('c');
    fsm.off('*').go('d');
    expect(log()).toBe('-a +c');
  });

  it('does not change a list that is being run', () => {
    const { say, log } = recorder();
    const second = say('second');
    const fsm = createFSM({ initial: 'a' });
    fsm
      .on('a', { update: () => fsm.off('a').on('a', { update: say('late') }) })
      .on('a', { update: second });
    fsm.update();
    fsm.update();
    expect(log()).toBe('second late');
  });

  it('refuses a bad hook or state before binding anything', () => {
    const { say, log } = recorder();
    const fsm = createFSM({ initial: 'a' });
    expectMisuse(
      () => fsm.on('a', { enter: say('x'), entre: say('y') }),
      'invalid-hook',
      /"entre".*enter, update, exit/,
    );
    expectMisuse(() => fsm.on('a', say('x'), 'run'), 'invalid-hook', '"update"');
    expectMisuse(() => fsm.off('a', { leave: say('x') }), 'invalid-hook', '"leave"');
    expectMisuse(() => fsm.on(['a', 'b', undefined], say('x')), 'unknown-state', 'undefined');
    expect([fsm.start().states, log()]).toEqual([['a'], '']);
  });
});

describe('allow', () => {
  it('refuses an edge that it lacks', () => {
    const { fsm, log } = started();
    fsm.allow({ a: ['b'], b: ['c'], c: [] });
    expect([fsm.can('c'), fsm.go('c'), fsm.can('b'), fsm.go('b')]).toEqual([
      false,
      false,
      true,
      true,
    ]);
    expect(log()).toBe('-a +b');
  });

  it('needs no edge to re-enter, but never leaves or re-enters a state with an empty row', () => {
    const { fsm, log } = started();
    fsm.allow({ a: ['b'], b: [] });
    expect([fsm.reenter('a'), fsm.reenter('b'), fsm.reenter('b'), fsm.go('a')]).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(log()).toBe('-a +a -a +b');
  });

  it('closes the set of states', () => {
    const fsm = createFSM({ name: 'guard' }).allow({ Idle: ['Dead'], Pursuit: [], Dead: [] });
    expect(fsm.states).toEqual(['Idle', 'Pursuit', 'Dead']);
    expectMisuse(
      () => fsm.go('Idel'),
      'unknown-state',
      'guard: unknown state "Idel". Its states are Idle, Pursuit, Dead.',
    );
  });

  it("takes no state's value from a key", () => {
    const numbers = createFSM().allow({ 0: [1], 1: [2], 2: [] });
    expect([numbers.start(0).can(2), numbers.go(1), numbers.states]).toEqual([
      false,
      true,
      [1, 2, 0],
    ]);
    const strings = createFSM().allow({ 0: ['1'], 1: [] });
    expect([strings.start('0').go('1'), strings.states]).toEqual([true, ['1', '0']]);
  });

  it('refuses a bad table whole', () => {
    const fsm = createFSM({ initial: 'a', states: ['a', 'b'] });
    expectMisuse(() => fsm.allow({ a: [] }), 'unknown-state', /"b".*row/);
    expectMisuse(() => fsm.allow({ a: [], b: ['c'] }), 'unknown-state', '"c"');
    expectMisuse(() => fsm.allow({ a: [], b: [], c: [] }), 'unknown-state', '"c"');
    expectMisuse(() => fsm.allow({ a: [], b: 'a' }), 'unknown-state', '"b"');
    expect(fsm.go('b')).toBe(true);
  });

  it('is replaced by a second table', () => {
    const fsm = createFSM({ initial: 'a' })
      .allow({ a: [], b: [] })
      .allow({ a: ['b'], b: [] });
    expect(fsm.go('b')).toBe(true);
  });
});

describe('disable and clear', () => {
  it('closes a state to entry but not to leaving', () => {
    const { fsm, log } = started();
    fsm.disable(['a', 'b']);
    expect([
      fsm.can('b'),
      fsm.go('b'),
      fsm.reenter('a'),
      fsm.go('c'),
      fsm.enable('b').go('b'),
    ]).toEqual([false, false, false, true, true]);
    expect(log()).toBe('-a +c -c +b');
  });

  it('closes states that are yet to be named', () => {
    const { fsm } = started();
    expect([fsm.disable('*').can('z'), fsm.go('z'), fsm.enable('*').go('y')]).toEqual([
      false,
      false,
      true,
    ]);
  });

  it('drops hooks, edges and disabling, and keeps listeners and the closed set', () => {
    const { fsm, log, listen } = started();
    listen(fsm);
    fsm.allow({ a: [], b: [] }).disable('b').clear();
    expect([fsm.go('b'), fsm.go('new'), log()]).toEqual([true, true, 'a>b b>new']);
    expectMisuse(
      () =>
        createFSM({ states: ['a'] })
          .clear()
          .go('b'),
      'unknown-state',
      '"b"',
    );
  });
});

describe('a key of allow() that looks like a number', () => {
  it('is listed among states that are all strings', () => {
    expect(createFSM().allow({ 1: ['b'], b: [] }).states).toEqual(['b', '1']);
  });

  it('is listed once, as a number, when it turns out to be one', () => {
    const fsm = createFSM().allow({ 1: ['b'], b: [] });

    expect(fsm.start(1).states).toEqual(['b', 1]);
  });

  it('is a string if no number is written so', () => {
    expect(createFSM({ initial: 0 }).allow({ 0: [], '01': [0] }).states).toEqual([0, '01']);
  });
});

it.each(['on', 'off', 'allow', 'disable', 'enable', 'clear', 'spawn'])(
  'names the cause when %s is taken off its definition',
  (name) => {
    const method = defineFSM({ initial: 'a' })[name];

    expectMisuse(() => method('a', {}), 'invalid-argument', 'Call a method on its machine');
  },
);
