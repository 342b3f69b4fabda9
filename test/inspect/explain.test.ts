import { createFSM, defineFSM } from 'enum-fsm';
import { explain } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { strategies } from 'enum-fsm/strategy';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

const never = () => false;
const lines = (machine, to) => explain(machine, to).split('\n');

describe('explain, of a strategy', () => {
  function scored(options) {
    const fsm = createFSM({ initial: 'work' });
    const rest = vi.fn(() => 0.6);
    strategies(fsm, { work: () => 0.5, rest, play: () => 0.1 }, options);
    fsm.update(0.5);
    return { fsm, rest };
  }

  it.each([
    { options: { minTime: 2 }, wait: 'the minTime of "work", with 1.5 left' },
    { options: { margin: 0.2 }, wait: 'its lead of 0.1 over "work" to pass the margin of 0.2' },
    { options: { threshold: 0.7 }, wait: 'its score to reach the threshold of 0.7' },
    { options: { minTime: 0.5 }, wait: 'the next update' },
    {
      options: { minTime: 1, every: 3 },
      wait: 'the minTime of "work", with 0.5 left, and for the next scoring (every 3), with 2.5 left',
    },
  ])('says that the leader waits for $wait', ({ options, wait }) => {
    const { fsm } = scored(options);

    const [, way] = lines(fsm, 'rest');

    expect(way).toBe(`- when it has the best score: it leads with 0.6, and waits for ${wait}`);
  });

  it('names the leader to one that trails, and calls no score', () => {
    const { fsm, rest } = scored({ minTime: 2 });

    const [, way] = lines(fsm, 'play');

    expect(way).toBe('- when it has the best score: it has 0.1, and "rest" has 0.6');
    expect(rest).toHaveBeenCalledOnce();
  });

  it('keeps two contests over the same states apart', () => {
    const { fsm } = scored({ minTime: 2 });
    strategies(fsm, { work: () => 9, rest: () => 1, play: () => 0 });
    fsm.update(0.5);

    const [, first, second] = lines(fsm, 'rest');

    expect(first).toContain('it leads with 0.6');
    expect(second).toContain('it has 1, and "work" has 9');
  });
});

describe('explain, of a state further away', () => {
  function guard() {
    const fsm = createFSM({ initial: 'idle' });
    rules(fsm)
      .after('idle', 2, 'patrol')
      .onEvent('patrol', 'seen', 'chase')
      .after('chase', 1, 'hit');
    fsm.update(0.5);
    return fsm;
  }

  it('shows each leg of the way', () => {
    const fsm = guard();

    const answer = lines(fsm, 'hit');

    expect(answer).toEqual([
      'From "idle", it goes to "hit" by way of "patrol", "chase":',
      '- to "patrol" after 2, with 1.5 left',
      '- to "chase" on the event "seen"',
      '- to "hit" after 1',
    ]);
  });

  it('takes the shortest way', () => {
    const fsm = guard();
    rules(fsm).when('patrol', never, 'hit');

    expect(lines(fsm, 'hit')[0]).toBe('From "idle", it goes to "hit" by way of "patrol":');
  });

  it('does not lead through a disabled state', () => {
    const fsm = guard().disable('chase');

    expect(explain(fsm, 'hit')).toBe('No rule leads from "idle" to "hit", but go() can get there.');
  });

  it('notes a cooldown on the way', () => {
    const fsm = guard();
    cooldown(fsm, 'chase', 5);
    fsm.go('chase');
    fsm.go('idle');

    const [, , leg] = lines(fsm, 'hit');

    expect(leg).toContain('(for now, "chase" is cooling down, with 5 left)');
  });

  it('goes round a missing edge, by go() where no rule leads', () => {
    const fsm = createFSM({ initial: 'a' }).allow({ a: ['b'], b: ['c'], c: [] });
    rules(fsm).when('a', never, 'c').onEvent('a', 'next', 'b');

    expect(lines(fsm, 'c')).toEqual([
      'Cannot go to "c" now: there is no edge from "a" to "c".',
      'From "a", it goes to "c" by way of "b":',
      '- to "b" on the event "next"',
      '- to "c" by go()',
    ]);
  });
});

describe("explain, of a child's state", () => {
  function boss(options) {
    const fsm = createFSM({ initial: 'calm', states: ['calm', 'angry'] });
    const moves = defineFSM({ initial: 'stalk', states: ['stalk', 'staggered'] });
    const recovery = defineFSM({ initial: 'down' });
    rules(fsm).onEvent('calm', 'hurt', 'angry');
    rules(moves).onEvent('stalk', 'parry', 'staggered');
    rules(recovery).after('down', 1, 'up');
    nest(fsm, 'angry', moves, options);
    nest(moves, 'staggered', recovery);
    return { fsm: fsm.start(), moves, recovery };
  }

  it.each(['staggered', 'angry/staggered'])('answers for an active child, given %s', (to) => {
    const { fsm } = boss();

    fsm.go('angry');

    expect(lines(fsm, to)).toEqual([
      'Inside "angry":',
      'From "stalk", it goes to "staggered":',
      '- on the event "parry"',
    ]);
  });

  it.each(['up', 'angry/staggered/up'])('shows the way down to an inactive one, given %s', (to) => {
    const { fsm } = boss();

    expect(lines(fsm, to)).toEqual([
      '"up" is inside "angry", whose child is not active.',
      'From "calm", it goes to "angry":',
      '- on the event "hurt"',
      'Inside "angry", it starts in "stalk".',
      'From "stalk", it goes to "staggered":',
      '- on the event "parry"',
      'Inside "staggered", it starts in "down".',
      'From "down", it goes to "up":',
      '- after 1',
    ]);
  });

  it('knows where history comes back to, and calls no entry', () => {
    const entry = vi.fn(() => 'staggered');
    const { fsm } = boss({ history: true, entry });
    const atFirst = explain(fsm, 'staggered');

    fsm.go('angry');
    fsm.go('calm');

    expect(atFirst).toContain('it starts where its entry says, or else in "stalk".');
    expect(lines(fsm, 'staggered').at(-1)).toBe('Inside "angry", it comes back to "staggered".');
    expect(entry).toHaveBeenCalledOnce();
  });

  it("prefers the machine's own state, even one with a slash", () => {
    const fsm = createFSM({ initial: 'a', states: ['a', 'x', 'a/x'] });
    nest(fsm, 'a', defineFSM({ initial: 'x' }));

    fsm.start();

    expect(explain(fsm, 'x')).toContain('from "a" to "x"');
    expect(explain(fsm, 'a/x')).toContain('from "a" to "a/x"');
  });

  it('prefers an active child to an earlier one', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = defineFSM({ initial: 'x' });
    nest(fsm, 'a', child);
    nest(fsm, 'b', child);

    fsm.go('b');

    expect(lines(fsm, 'x')).toEqual(['Inside "b":', 'Cannot go to "x" now: it is already in "x".']);
  });

  it.each(['Fight/Block', '1/1'])('reads the numeric path %s', (path) => {
    const fsm = createFSM({ initial: 1, states: { Idle: 0, Fight: 1 } });
    nest(fsm, 1, defineFSM({ initial: 0, states: { Swing: 0, Block: 1 } }));

    fsm.start();

    expect(explain(fsm, path)).toContain('Inside "Fight":\nNo rule leads from "Swing" to "Block"');
  });

  it('says that a child of the first state starts with the machine', () => {
    const fsm = createFSM({ initial: 'a' });
    nest(fsm, 'a', defineFSM({ initial: 'x' }));

    expect(lines(fsm, 'x')[1]).toBe('It starts with the next update.');
  });

  it('refuses a typo with the choices of its level', () => {
    const { fsm } = boss();

    expectMisuse(() => explain(fsm, 'angry/stagered'), 'unknown-state', 'stalk, staggered');
    expectMisuse(() => explain(fsm, 'stagered'), 'unknown-state', 'calm, angry');
  });
});
