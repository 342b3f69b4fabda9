import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { check, describe as describeMachine, explain, trace } from 'enum-fsm/inspect';
import { childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { pop, push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, fails, gate, recorded, started, visits } from '../recorder.js';

const never = fails('A guard was called.');

describe('describe', () => {
  it('gives states, edges with their causes, and children, as plain data', () => {
    enum Mood {
      Calm,
      Angry,
    }
    const fsm = createFSM({ states: Mood, initial: Mood.Calm, name: 'cat' }).allow({
      0: [1],
      1: [0],
    });
    rules(fsm)
      .when({ except: [1] }, never, 1, { label: 'hungry' })
      .after(1, 2, 0)
      .onEvent(0, 'pet', 0)
      .after(0, 1, never);
    strategies(fsm, { 0: never, 1: never });
    nest(fsm, 0, defineFSM({ initial: 'nap' }), { exits: { awake: 1 }, history: true });
    const description = describeMachine(fsm.start());

    expect(JSON.parse(JSON.stringify(description))).toStrictEqual(description);
    expect(description).toMatchObject({
      name: 'cat',
      initial: 0,
      restricted: true,
      states: [
        { state: 0, name: 'Calm', active: true },
        { name: 'Angry', active: false },
      ],
    });
    expect(
      description.edges.map(({ from, cause, to, label, event, delay }) =>
        [from, cause, to, label ?? event ?? delay].join(),
      ),
    ).toEqual([
      '0,allow,1,',
      '1,allow,0,',
      '*,when,1,hungry',
      '1,after,0,2',
      '0,event,0,pet',
      '0,strategy,1,',
      '1,strategy,0,',
      '0,exit,1,awake',
    ]);
    expect(description.edges.filter(({ reenter }) => reenter).map(({ cause }) => cause)).toEqual([
      'event',
      'exit',
    ]);
    expect(description.states[0].children).toMatchObject([
      {
        history: true,
        states: [
          { state: 'nap', active: true },
          { state: 'awake', final: true },
        ],
      },
    ]);
    push(fsm, 1);
    expect(describeMachine(fsm).states[0]).toMatchObject({
      active: false,
      paused: true,
      children: [{ states: [{ paused: true }, { paused: false }] }],
    });
  });

  it("gives each branch of a chart's rule", () => {
    const fsm = defineFSM();
    const branches = [
      { when: 'x', to: 'Remain', else: 'b' },
      { switch: 'x', cases: { far: 'Default' } },
    ];
    loadChart(
      fsm,
      parseChart(
        JSON.stringify({ version: 1, states: { a: { color: 'red', rules: branches }, b: {} } }),
      ),
      { inputs: { x: never } },
    );
    expect(describeMachine(fsm)).toMatchObject({
      states: [{ color: 'red' }, { color: null }],
      edges: [
        { to: 'b', label: 'not x' },
        { to: null, label: 'x is far' },
      ],
    });
  });
});

describe('check', () => {
  const found = (fsm) => check(fsm).findings.map(({ kind, path }) => `${kind} ${path.join('.')}`);

  it('finds nothing in a sound machine, and says what it cannot see', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).when('a', never, 'b').after('*', 1, 'a');
    expect(check(fsm)).toEqual({
      findings: [],
      caveat: expect.stringContaining('a go() in a hook is invisible'),
    });
    expect(check(fsm.allow({ a: ['b'], b: ['a'] }))).toEqual({ findings: [], caveat: null });
  });

  it('finds states that nothing reaches, and states with no way out', () => {
    const fsm = defineFSM({ initial: 'a' }).allow({
      a: ['b'],
      b: [],
      island: ['shore'],
      shore: ['island'],
    });
    const child = () => defineFSM({ initial: 'x', states: ['x', 'y'] });
    nest(fsm, 'a', child(), { entry: () => 'y' });
    nest(fsm, 'b', child(), { final: ['y'] });
    expect(found(fsm)).toEqual([
      'dead-end b',
      'dead-end b.x',
      'unreachable b.y',
      'unreachable island',
      'unreachable shore',
    ]);
  });

  it('finds rules that can never fire', () => {
    const fsm = defineFSM({ initial: 'a' })
      .allow({ a: ['b', 'c', 'd'], b: ['a'], c: ['a'], d: ['a'] })
      .disable('d');
    cooldown(fsm, 'c', 1);
    rules(fsm)
      .when('b', never, 'c')
      .when('a', never, 'd')
      .when('a', never, 'a')
      .after('a', 5, 'c')
      .after('a', 1, 'b')
      .onEvent('a', 'e', 'c')
      .onEvent('a', 'e', 'b')
      .onEvent('a', 'e', 'c', { if: never })
      .onEvent('*', 'e', 'a');
    expect(
      check(fsm)
        .findings.filter(({ kind }) => kind === 'dead-rule')
        .map(({ message }) => message),
    ).toEqual([
      'The rule from "b" to "c" can never fire: allow() has no such edge.',
      'The rule from "a" to "d" can never fire: its target is disabled.',
      'The rule from "a" to "a" can never fire: it leads to the state it starts from.',
      'The rule from "a" to "c" (after 5) can never fire: the rule from "a" to "b" (after 1) always comes first.',
      'The rule from "a" to "c" (on e) can never fire: the rule from "a" to "b" (on e) always comes first.',
    ]);
  });
});

describe('trace', () => {
  const lines = ({ entries }) =>
    entries.map((it) =>
      [it.time, it.kind, ...it.path, it.from, it.to, it.cause, it.label ?? it.reason ?? it.event]
        .filter((part) => part !== undefined)
        .join(' '),
    );

  it('logs changes with their causes, parents first', async () => {
    const { fsm, child } = recorded();
    const exit = gate();
    nest(fsm, 'b', child('x'));
    rules(fsm.on('c', { exit: exit.hook }))
      .when('a', () => true, 'b', { label: 'ready' })
      .after('b', 2, 'c')
      .onEvent('c', 'e', 'd');
    const log = trace(fsm);
    fsm.update(2);
    send(fsm, 'e');
    fsm.update(1);
    await exit.open();
    for (const act of [
      () => push(fsm, 'p'),
      () => pop(fsm),
      () => fsm.reenter('d'),
      () => fsm.go('a'),
      () => fsm.stop(),
    ])
      act();
    expect(lines(log)).toEqual([
      '0 change a start',
      '0 change a b when ready',
      '0 change b x start',
      '2 change b x stop',
      '2 change b c after',
      '3 change c d event e',
      '3 change d p push',
      '3 change p d pop',
      '3 change d d reenter',
      '3 change d a go',
      '3 change a stop',
    ]);
  });

  it('logs refusals and unhandled events with the reason', () => {
    const { fsm } = recorded();
    const all = visits(fsm.allow({ a: ['b', 'c'], b: ['a', 'c'], c: [], d: [] }).disable('c'));
    cooldown(fsm, 'a', 3);
    fsm.go('b');
    const log = trace(fsm);
    for (const state of ['a', 'b', 'c', 'd']) fsm.go(state);
    for (const act of [() => all[0].go('b'), () => send(fsm, 'e'), () => pop(fsm)]) act();
    expect(lines(log)).toEqual([
      '0 refused b a go "a" is cooling down, with 3 left',
      '0 refused b b go it is already in "b"',
      '0 refused b c go "c" is disabled',
      '0 refused b d go there is no edge from "b" to "d"',
      '0 refused a b go the visit has ended',
      '0 unhandled b event no rule took "e"',
      '0 refused b pop there is nothing below on the stack',
    ]);
  });

  it("labels a chart's false branch as such", () => {
    const fsm = createFSM();
    loadChart(fsm, {
      version: 1,
      initial: 'a',
      states: { a: { rules: [{ when: 'time', to: 'Remain', else: 'b' }] }, b: {} },
    });
    const log = trace(fsm.start());
    fsm.update();
    expect(lines(log)).toEqual(['0 change a b when not time']);
  });

  it('is bounded, belongs to one machine, and ends at stop', () => {
    const definition = defineFSM({ initial: 0 });
    const [machine, other] = [definition.spawn(), definition.spawn()];
    const { entries, stop } = trace(machine, { limit: 2 });
    for (const state of [1, 2, 3]) machine.go(state);
    other.go(9);
    stop();
    stop();
    machine.go(4);
    expect(entries.map(({ index, to }) => [index, to])).toEqual([
      [2, 2],
      [3, 3],
    ]);
    expectMisuse(() => trace(machine, { limit: 0 }), 'invalid-argument', 'limit');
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
      .after('a', () => 3, 'b', { if: never })
      .onEvent('*', 'hit', 'b', { label: 'ouch' })
      .when('b', never, 'a');
    nest(fsm, 'a', inner, { exits: { out: 'b' } });
    fsm.update(0.5);
    rules(fsm).when('a', never, 'b', { label: 'tired' });
    strategies(fsm, { a: never, b: never });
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
