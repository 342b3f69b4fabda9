import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { explain } from 'enum-fsm/inspect';
import { childOf, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, started } from '../recorder.js';

const never = () => false;
const lines = (machine, to) => explain(machine, to).split('\n');

const neverCalled = fails('A guard was called.');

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

describe('explain', () => {
  it('names what stands in the way', () => {
    const { fsm } = started();
    cooldown(fsm.allow({ a: ['b'], b: ['a', 'c', 'd'], c: [], d: [], e: [] }).disable('c'), 'a', 2);
    fsm.on('b', { exit: gate().hook }).go('b');
    fsm.update(0.5);
    expect(['a', 'b', 'c', 'd', 'e'].map((state) => explain(fsm, state))).toEqual([
      'Cannot go to "a" now: "a" is cooling down, with 1.5 left.',
      'Cannot go to "b" now: it is already in "b".',
      'Cannot go to "c" now: "c" is disabled.',
      'No rule leads from "b" to "d", but go() can get there.',
      'Cannot go to "e" now: there is no edge from "b" to "e".',
    ]);
    fsm.go('d');
    expect(explain(fsm, 'd')).toBe('Cannot go to "d" now: an exit is under way, towards "d".');
    fsm.stop();
    expect([explain(fsm, 'd'), explain(createFSM(), 'a')]).toEqual([
      'Cannot go to "d" now: the machine has stopped.',
      'The machine has not started. It can start in "a".',
    ]);
  });

  it('lists the rules that lead there, and calls no guard', () => {
    const { fsm, child } = recorded();
    const inner = child('x');
    rules(fsm)
      .after('a', 2, 'b')
      .after('a', () => 3, 'b', { if: neverCalled })
      .onEvent('*', 'hit', 'b', { label: 'ouch' })
      .when('b', neverCalled, 'a');
    nest(fsm, 'a', inner, { exits: { out: 'b' } });
    fsm.update(0.5);
    rules(fsm).when('a', neverCalled, 'b', { label: 'tired' });
    strategies(fsm, { a: neverCalled, b: neverCalled });
    loadChart(fsm, parseTable('[a]\ntime > 9 > b\n[b]'));
    expect(explain(fsm, 'b').split('\n')).toEqual([
      'From "a", it goes to "b":',
      '- when tired',
      '- when it has the best score',
      '- when time > 9',
      '- after 2, with 1.5 left',
      '- after 3, with 2.5 left, if its guard holds',
      '- on the event "hit": ouch',
      '- when its child reaches "out"',
    ]);
    const kid = childOf(fsm, inner);
    push(fsm, 'menu');
    expect(explain(kid, 'out')).toContain('inside a paused state');
  });
});

describe('what explain says of a strategy', () => {
  it('has its score times its weight, also beside other rules', () => {
    const fsm = createFSM({ initial: 'work' });
    rules(fsm).when('work', never, 'quit');
    const feedback = vi.fn().mockReturnValueOnce(1).mockReturnValue(0.5);
    strategies(fsm, { work: () => 0.7, rest: { score: () => 0.8, feedback } });
    fsm.go('rest');
    fsm.go('work');

    fsm.update();

    expect(explain(fsm, 'rest')).toMatch(/0\.4\b.*"work".*0\.7/);
  });

  it('does not lead on a tie with the current one', () => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.5, rest: () => 0.5 });

    fsm.update();

    expect(explain(fsm, 'rest')).toMatch(/"work" has 0\.5/);
  });

  it('leads once a better one has been closed', () => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.1, rest: () => 0.5, play: () => 0.9 }, { minTime: 5 });
    fsm.update(1);

    fsm.disable('play');

    expect(explain(fsm, 'rest')).toContain('leads');
  });

  it.each([
    { options: { margin: 0.25 }, waitsForIt: true },
    { options: { threshold: 0.5 }, waitsForIt: false },
  ])('that just meets $options waits for it: $waitsForIt', ({ options, waitsForIt }) => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.25, rest: () => 0.5 }, { minTime: 5, ...options });

    fsm.update(1);

    expect(explain(fsm, 'rest').includes(Object.keys(options)[0])).toBe(waitsForIt);
  });
});

describe('what explain says of a way', () => {
  it("may be a chart's Default", () => {
    const fsm = createFSM();
    const states = { a: {}, b: { rules: [{ event: 'calm', to: 'Default' }] } };
    loadChart(fsm, { version: 1, initial: 'a', states });

    fsm.go('b');

    expect(explain(fsm, 'a')).toContain('"calm"');
  });

  it('may be a timer whose delay is not drawn yet', () => {
    const fsm = createFSM({ initial: 'a' }).start();

    rules(fsm)
      .onEvent('a', 'next', 'b')
      .after('b', () => 1, 'c');

    expect(lines(fsm, 'c').at(-1)).toMatch(/"c".*drawn/);
  });

  it('is not given to a state that is only cooling down', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).onEvent('b', 'back', 'a');
    cooldown(fsm, 'a', 1);

    fsm.go('b');

    expect(lines(fsm, 'a')).toEqual([expect.stringContaining('cooling')]);
  });
});

describe('what explain says of a jump', () => {
  /** A boss in `calm`, whose arms can jump out of `angry`. */
  function tree() {
    const boss = createFSM({ initial: 'calm' });
    const arms = defineFSM({ initial: 'swing' });
    nest(boss, 'angry', arms);
    rules(arms).onEvent('swing', 'slain', stateOf(boss, 'dead'));
    return { boss, arms };
  }

  it('is named for the state that it enters, also from a child that has never run', () => {
    const { boss } = tree();

    boss.start();

    expect(explain(boss, 'dead')).toContain('"slain"');
    expect(explain(boss, 'angry')).not.toContain('"slain"');
  });

  it('is named as the way round a missing edge', () => {
    const { boss } = tree();

    boss.allow({ calm: ['angry'], angry: ['dead'], dead: [] }).start();

    expect(explain(boss, 'dead')).toContain('"slain"');
  });

  it('between two regions is no way into the state around both', () => {
    const { boss, arms } = tree();
    const legs = defineFSM({ initial: 'walk' });
    nest(boss, 'angry', legs);

    rules(legs).onEvent('walk', 'trip', stateOf(arms, 'limp'));

    expect(explain(boss.start(), 'angry')).not.toContain('"trip"');
  });
});

describe('what explain says of a child that is not active', () => {
  it("starts where its chart's entries say", () => {
    const fsm = createFSM();
    const child = { entry: [{ when: 'time > 1', to: 'x' }], states: { x: {} } };

    loadChart(fsm, { version: 1, initial: 'a', states: { a: {}, b: { children: [child] } } });

    expect(lines(fsm.start(), 'b/x').at(-1)).toMatch(/"x" if time > 1\.$/);
  });

  it('is asked for a state that none has named yet, if it is the region that may still get it', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    nest(fsm, 'b', defineFSM({ initial: 'x', states: ['x'] }));
    nest(fsm, 'b', defineFSM({ initial: 'p' }));

    const answer = lines(fsm, 'b/q');

    expect(answer.at(-1)).toMatch(/No rule.*"p" to "q"/);
  });
});

describe('what explain says of a sequence', () => {
  it('counts its steps as they were written, past an if', () => {
    const fsm = createFSM({ initial: 'a' });
    sequence(fsm, 'a')
      .if(never, (steps) => steps.wait(1))
      .wait(2);

    fsm.start();

    expect(lines(fsm, 'b').at(-1)).toContain('step 3');
  });

  it('that was declared during the visit waits for an update', () => {
    const fsm = createFSM({ initial: 'a' }).start();

    sequence(fsm, 'a').wait(2);

    expect(lines(fsm, 'b').at(-1)).toContain('next update');
  });
});
