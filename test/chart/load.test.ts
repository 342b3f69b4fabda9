import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, recorder, thrownBy } from '../recorder.js';

const yes = () => true;
const no = () => false;
const chart = (states, initial = 'a') => ({ version: 1, initial, states });
const problemsOf = (...args) => thrownBy(() => loadChart(...args)).problems;

function loaded(source, parts, options) {
  const fsm = createFSM(options);
  loadChart(fsm, typeof source === 'string' ? parseTable(source) : source, parts);
  return fsm;
}
const next = (fsm, dt) => (fsm.update(dt), fsm.state);

describe('conditions', () => {
  const inputs = {
    yes,
    no,
    two: () => 2,
    word: () => 'x',
    体力: () => 5,
    'low-hp': yes,
    boom: fails('not short-circuited'),
  };
  const holds = (when) =>
    next(loaded(chart({ a: { rules: [{ when, to: 'b' }] }, b: {} }), { inputs }).start()) === 'b';

  it.each([
    'yes',
    '!no',
    '!!two',
    'two > 1',
    'two >= 2',
    'two<=2',
    'two < 2.5',
    'two == 2',
    'two != -2',
    'word == word',
    '1e1 > .5',
    'yes || boom',
    '!(no && boom)',
    'yes || no && no',
    'two > 1 == yes',
    'min(3, two, 4) == 2',
    'MAX(-3, -1) == -1',
    'time == 0',
    '!finished',
    '体力 > 4',
    'low-hp',
    'YesTrigger',
  ])('%s holds', (text) => {
    expect(holds(text)).toBe(true);
  });

  it.each([
    'no',
    'two > 2',
    'two < 2',
    'two >= 3',
    'two <= 1',
    'two != 2',
    'two == 3',
    '(yes || no) && no',
    'no || no',
    '0',
  ])('%s does not', (text) => {
    expect(holds(text)).toBe(false);
  });

  it.each([
    ['', 'expected an input or a number, but found the end'],
    ['yes &', 'found "&"'],
    ['(yes', 'expected ")"'],
    ['two = 2', 'such as && or =='],
    ['1 < two < 3', 'cannot be chained'],
    ['abs(two)', 'Only min and max'],
    ['two + 1', 'found "+"'],
    ['yess', 'Did you mean "yes"?'],
    [`${'('.repeat(33)}yes${')'.repeat(33)}`, 'limit of 32'],
    ['!'.repeat(100_000), 'limit of 32'],
  ])('%.20s is refused', (text, message) => {
    expect(() => holds(text)).toThrow(message);
  });

  it('may be 32 levels deep, and long', () => {
    expect([
      holds(`${'('.repeat(32)}yes${')'.repeat(32)}`),
      holds(Array(50_000).fill('yes').join('&&')),
    ]).toEqual([true, true]);
  });

  it('report an input that throws or is async, and count it as false', () => {
    const fsm = loaded(
      chart({
        a: {
          rules: [
            { when: '!later', to: 'b' },
            { when: 'boom', to: 'b', else: 'b' },
          ],
        },
        b: {},
      }),
      { inputs: { ...inputs, later: async () => 1 } },
    );
    expect(thrownBy(() => fsm.update()).errors.map(({ code }) => code)).toEqual([
      'async-guard',
      undefined,
    ]);
    expect(fsm.state).toBe('a');
  });
});

describe('rules', () => {
  it("come before the actions, and the wildcard's actions before the state's", () => {
    const { say, log } = recorder();
    const actions = Object.fromEntries(
      ['Any', 'A', 'In', 'B', 'Out'].map((name) => [name, say(name)]),
    );
    loaded(
      'initial = a\n[*]\nupdate = Any\n[a]\nupdate = A\nexit = Out\nyes > b\n[b]\nenter = In\nupdate = B, B',
      { inputs: { yes }, actions },
    ).update();
    expect(log()).toBe('Out In Any B B');
  });

  it('go on after Remain, and take the false branch', () => {
    const states = {
      a: {
        rules: [
          { when: 'yes', to: 'Remain', else: 'c' },
          { event: 'e', to: 'remain' },
          { when: 'no', to: 'c', else: 'b' },
        ],
      },
      b: {},
      c: {},
    };
    const fsm = loaded(chart(states), { inputs: { yes, no } });
    expect([send(fsm, 'e'), next(fsm)]).toEqual([false, 'b']);
  });

  it('take each machine to its own Default', () => {
    const guard = defineFSM();
    loadChart(guard, parseTable('[Idle]\n[Patrol]\n[Chase]\nyes>Default'), { inputs: { yes } });
    const guards = ['Idle', 'Patrol'].map((state) => guard.spawn().start(state));
    expect(guards.map((machine) => (machine.go('Chase'), next(machine)))).toEqual([
      'Idle',
      'Patrol',
    ]);
  });

  it('prefer a state that is really named Default or Remain', () => {
    const fsm = loaded('initial=a\n[a]\nyes>Remain\n[Remain]\nyes>Default\n[Default]', {
      inputs: { yes },
    });
    expect([next(fsm), next(fsm)]).toEqual(['Remain', 'Default']);
  });

  it("call a switch's input once", () => {
    const Range = vi
      .fn()
      .mockReturnValueOnce('toString')
      .mockReturnValueOnce('stay')
      .mockReturnValueOnce(2);
    const fsm = loaded(
      chart({
        a: { rules: [{ switch: 'Range', cases: { stay: 'Remain', 1: 'b', 2: 'c' } }] },
        b: {},
        c: {},
      }),
      { inputs: { Range } },
    );
    expect([next(fsm), next(fsm), next(fsm), Range.mock.calls.length]).toEqual(['a', 'a', 'c', 3]);
  });

  it('have timers and events, with conditions', () => {
    const fsm = loaded(
      'initial=a\n[a]\nafter 1 if no > c\nAFTER 2 > b\n[b]\non loud noise if yes -> c\n[c]\non && after > a',
      { inputs: { yes, no, on: yes, after: yes } },
    );
    expect([next(fsm), next(fsm), send(fsm, 'loud noise'), fsm.state, next(fsm)]).toEqual([
      'a',
      'b',
      true,
      'c',
      'a',
    ]);
  });

  it('give a child the options of nest', () => {
    const child = {
      entry: [
        { when: 'no', to: 'x' },
        { when: 'yes', to: 'y' },
      ],
      final: ['done'],
      exits: { out: 'c' },
      history: true,
      states: {
        x: {},
        y: { rules: [{ event: 'e', to: 'x' }] },
        done: {},
        out: {},
        '*': {
          rules: [
            { event: 'done', to: 'done' },
            { event: 'out', to: 'out' },
          ],
        },
      },
    };
    const fsm = loaded(
      chart({ a: { children: [child], rules: [{ when: 'finished', to: 'b' }] }, b: {}, c: {} }),
      { inputs: { yes, no } },
    );
    expect(activePaths(fsm.start())).toEqual([['a', 'y']]);
    send(fsm, 'e');
    fsm.reenter('a');
    expect([
      activePaths(fsm),
      send(fsm, 'done'),
      next(fsm),
      fsm.go('a'),
      send(fsm, 'out'),
      fsm.state,
    ]).toEqual([[['a', 'x']], true, 'b', true, true, 'c']);
  });
});

describe('names', () => {
  it("take the initial state from the option, else the chart, and never from the sections' order", () => {
    expect([
      loaded('initial=b\n[a]\n[b]', {}, { initial: 'a' }).state,
      loaded('initial=b\n[a]\n[b]').state,
    ]).toEqual(['a', 'b']);
    expectMisuse(() => loaded('[Dead]\n[Idle]').update(), 'no-initial', 'initial');
    expect(() => loaded('[a]', {}, { initial: 'zz' })).toThrow('initial state "zz" has no section');
  });

  it('must be among the states of a closed machine, which need no section', () => {
    enum Mood {
      Calm,
      Angry,
    }
    enum Text {
      Calm = 'c',
      Angry = 'x',
    }
    for (const states of [Mood, Text]) {
      expect(
        next(loaded('initial=calm\n[CalmState]\nyes>Angry', { inputs: { yes } }, { states })),
      ).toBe(states.Angry);
    }
    expect(() => loaded('[Clam]', {}, { states: Mood })).toThrow(
      'chart:1: unknown state "Clam". Did you mean "Calm"?',
    );
    expect(() => loaded('[Calm]\n[calm]', {}, { states: Mood })).toThrow(
      'chart:2: section "calm" is repeated',
    );
  });

  it('match exactly first, and are an error if two match loosely', () => {
    const table = (target) => `initial=a\n[a]\nyes>${target}\n[Run]\n[RunState]`;
    expect(next(loaded(table('RunState'), { inputs: { yes } }))).toBe('RunState');
    expect(next(loaded(chart({ a: {} }, ' Ａ ')))).toBe('a');
    expect(() => loaded(table('run'), { inputs: { yes } })).toThrow(
      'state "run" could be "Run" or "RunState"',
    );
  });

  it.each(['__proto__', 'constructor', 'toString'])(
    'such as %s reach nothing inherited, and work when they are real',
    (name) => {
      const text = `initial=a\n[a]\nenter=${name}\n${name}>${name}`;
      expect(problemsOf(createFSM(), parseTable(text), {}).map(({ message }) => message)).toEqual(
        ['action', 'input', 'state'].map((what) => `unknown ${what} "${name}".`),
      );
      const parts = { inputs: { [name]: yes }, actions: { [name]: yes } };
      const table = parseTable(`${text}\n[${name}]`);
      expect(
        [table, parseChart(JSON.stringify(table))].map((it) => next(loaded(it, parts))),
      ).toEqual([name, name]);
      expect(() => parseChart(`{"version":1,"states":{"a":{"${name}":{}}}}`)).toThrow(
        `unknown key "${name}"`,
      );
    },
  );
});

describe('a bad chart', () => {
  it('lists every fault with its place, and applies nothing', () => {
    const fsm = loaded('initial=a\n[a]\nafter 1>b\n[b]');
    const bad = chart({
      a: { update: ['Walk', 'Fly'], rules: [{ when: 'tim > 1', to: 'bb' }] },
      'b b': { children: [{ initial: 'x', final: ['q'], states: { x: {} } }] },
    });
    const error = thrownBy(() => loadChart(fsm, bad, { actions: { Walk: 5 } }));
    expect(error.problems.map(({ path, suggestion }) => [path, suggestion])).toEqual([
      ['states.a.update[0]', undefined],
      ['states.a.update[1]', undefined],
      ['states.a.rules[0].when', 'time'],
      ['states.a.rules[0].to', 'b b'],
      ['states["b b"].children[0].final[0]', 'x'],
    ]);
    expect(error.message).toContain(
      'chart, at states.a.update[0]: action "Walk" is not a function.',
    );
    expect([error.name, fsm.states, next(fsm)]).toEqual(['ChartError', ['a', 'b'], 'b']);
  });

  it('has lines if it came from JSON text', () => {
    const parsed = parseChart(
      JSON.stringify(chart({ a: { rules: [{ after: 1, to: 'zzzzz' }] } }), null, 2),
      { file: 'tank.json' },
    );
    expect(problemsOf(createFSM(), parsed)).toEqual([
      {
        file: 'tank.json',
        line: 9,
        path: 'states.a.rules[0].to',
        message: 'unknown state "zzzzz".',
      },
    ]);
  });

  it('is checked if it was made by hand, and keeps its message short', () => {
    expect(problemsOf(createFSM(), undefined)[0].message).toBe('a chart must be an object.');
    const error = thrownBy(() => loaded(`[a]\n${'nope>a\n'.repeat(5000)}`));
    expect([error.problems.length, error.message.split('\n').at(-1)]).toEqual([
      5000,
      '…and 4900 more.',
    ]);
  });
});

describe('a second load', () => {
  it('replaces what the first added, in its place, and nothing else', () => {
    const { fsm, say, log } = recorded();
    const parts = {
      inputs: { Old: say('old?'), New: say('new?') },
      actions: { Old: say('old'), New: say('new') },
    };
    loadChart(fsm, parseTable('[a]\nupdate=Old\nOld>b\n[b]'), parts);
    rules(fsm.on('a', { update: say('code') })).when('a', say('code?'), 'b');
    fsm.start().update(2);
    log();
    loadChart(fsm, parseTable('[a]\nupdate=New\nNew>b\n[b]'), parts);
    fsm.update();
    fsm.off('a').update();
    expect([log(), fsm.time]).toEqual(['new? code? ~a new code new? code? new', 4]);
  });

  it('lets machines leave through the exit actions that they entered with', async () => {
    const { say, log } = recorder();
    const fade = gate();
    const parts = { actions: { Old: say('old'), New: say('new'), Fade: fade.hook } };
    const definition = defineFSM({ initial: 'a' });
    loadChart(definition, parseTable('[a]\nexit=Old\n[b]'), parts);
    const [paused, plain] = [definition.spawn(), definition.spawn().start('b')];
    push(paused, 'b');
    loadChart(definition, parseTable('[a]\nexit=New, Fade\n[b]\nexit=New'), parts);
    paused.stop();
    plain.go('a');
    expect(log()).toBe('old');
    plain.go('b');
    expect([log(), plain.pending]).toEqual(['new', 'b']);
    await fade.open();
    expect(plain.state).toBe('b');
  });

  it.each([
    [undefined, ['a']],
    [
      ['a', 'b'],
      ['a', 'b'],
    ],
  ])('sends a machine whose state is gone to the initial one, with states %j', (states, left) => {
    const { say, log } = recorder();
    const parts = { actions: { Bye: say('bye') } };
    const fsm = loaded('initial=a\n[a]\n[b]\nexit=Bye', parts, { states }).start('b');
    loadChart(fsm, parseTable('initial=a\n[a]'), parts);
    expect([fsm.state, next(fsm), log(), fsm.states]).toEqual(['b', 'a', 'bye', left]);
    expect([fsm.go('b'), next(fsm)]).toEqual(states ? [true, 'b'] : [false, 'a']);
    loadChart(fsm, parseTable('initial=a\n[a]\n[b]'));
    expect([fsm.reenter('b'), next(fsm)]).toEqual([true, 'b']);
  });

  it('falls back on where the machine began, and else says that it has nowhere to go', () => {
    const fsm = loaded('[a]\n[b]\n[c]').start('a');
    fsm.go('b');
    loadChart(fsm, parseTable('[a]\n[c]'));
    expect(next(fsm)).toBe('a');
    loadChart(fsm, parseTable('[c]'));
    expectMisuse(() => fsm.update(), 'no-initial', '"a" has left the chart');
  });

  it('keeps running children, and starts and stops those that come and go', () => {
    const child = (...names) => ({
      initial: names[0],
      states: Object.fromEntries(
        names.map((name) => [name, { rules: [{ event: 'e', to: names.at(-1) }] }]),
      ),
    });
    const fsm = loaded(chart({ a: { children: [child('x', 'y')] } }));
    send(fsm, 'e');
    const reload = (...children) => (
      loadChart(fsm, chart({ a: { children } })),
      fsm.update(),
      activePaths(fsm).join(' ')
    );
    expect([reload(child('x', 'y'), child('p')), reload(child('x')), reload()]).toEqual([
      'a,y a,p',
      'a,x',
      'a',
    ]);
  });

  it('sends a child with only entry rules to the first of them', () => {
    const named = (to) =>
      chart({ a: { children: [{ entry: [{ when: '1', to }], states: { [to]: {} } }] } });
    const fsm = loaded(named('old')).start();
    loadChart(fsm, named('new'));
    fsm.update();
    expect(activePaths(fsm)).toEqual([['a', 'new']]);
  });

  it("replaces the first's wildcards, in their place", () => {
    const { fsm, say, log } = recorded();
    const parts = { inputs: { Old: say('old?'), New: say('new?') } };
    loadChart(fsm.off('*'), parseTable('[a]\n[b]\n[*]\nOld>b'), parts);
    rules(fsm).when('*', say('code?'), 'b');
    loadChart(fsm, parseTable('[a]\n[b]\n[*]\nNew>b'), parts);
    fsm.update();
    expect(log()).toBe('new? code?');
  });

  it('is dropped by clear', () => {
    const fsm = loaded('initial=a\n[a]\nafter 0>b\n[b]').clear();
    expectMisuse(() => fsm.state, 'no-initial', 'initial');
    expect(next(fsm.start('a'))).toBe('a');
  });
});
