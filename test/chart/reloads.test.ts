import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { describe as describeMachine, trace } from 'enum-fsm/inspect';
import { activePaths } from 'enum-fsm/nest';
import { describe, expect, it } from 'vitest';
import { recorder } from '../recorder.js';
import { chart, loaded } from './support.js';

it("keeps the chart's actions ahead of a hook that code added later", () => {
  const { log, say } = recorder();
  const source = chart({ a: { enter: ['Greet'] } });
  const parts = { actions: { Greet: say('chart') } };
  const fsm = loaded(source, parts).on('a', say('code'));

  loadChart(fsm, source, parts);
  fsm.start();

  expect(log()).toBe('chart code');
});

it('leaves a state disabled that code has disabled', () => {
  const source = chart({ a: {}, b: {} });
  const fsm = loaded(source).start().disable('b');

  loadChart(fsm, source);

  expect(fsm.can('b')).toBe(false);
});

it('leaves a machine in a state that no chart has ever named', () => {
  const source = chart({ a: {} });
  const fsm = loaded(source, {}, { states: ['a', 'secret'] }).start('secret');

  loadChart(fsm, source);
  fsm.update();

  expect(fsm.state).toBe('secret');
});

it('shows in a trace as the cause of leaving a dropped state', () => {
  const fsm = loaded(chart({ a: {}, b: {} })).start('b');
  const { entries } = trace(fsm);

  loadChart(fsm, chart({ a: {} }));
  fsm.update();

  expect(entries).toMatchObject([{ cause: 'reload', from: 'b', to: 'a' }]);
});

it('sends a second region whose state was dropped to its own first entry', () => {
  const regions = (name) => [
    { initial: 'x', states: { x: {} } },
    { entry: [{ when: '1', to: name }], states: { [name]: {} } },
  ];
  const fsm = loaded(chart({ a: { children: regions('p') } })).start();

  loadChart(fsm, chart({ a: { children: regions('q') } }));
  fsm.update();

  expect(activePaths(fsm)).toEqual([
    ['a', 'x'],
    ['a', 'q'],
  ]);
});

it("keeps the machine's own initial state when a chart is cleared away", () => {
  const fsm = createFSM({ initial: 'a' });
  loadChart(fsm, chart({ a: {} }));

  fsm.clear().start();

  expect(fsm.state).toBe('a');
});

it.each([
  { name: 'boss', expected: 'boss/a' },
  { name: undefined, expected: 'fsm/a' },
])('names a child $expected', ({ name, expected }) => {
  const children = [{ initial: 'x', states: { x: {} } }];

  const fsm = loaded(chart({ a: { children } }), {}, { name });

  expect(describeMachine(fsm).states[0].children[0].name).toBe(expected);
});

describe('a timer that has jumped into another region', () => {
  const jumpTo = (to) => ({ rules: [{ after: 1, to }] });
  const withTimers = (states) =>
    chart({
      a: {
        children: [
          { initial: 'x', states },
          { initial: 'p', states: { p: {}, q: { rules: [{ after: 0, to: 'p' }] }, r: {} } },
        ],
      },
    });

  /** A machine whose timer in `x` has sent the other region to `q`, from where it is back in `p`. */
  function fired() {
    const fsm = loaded(withTimers({ x: jumpTo('a/q') }));
    fsm.update(1);
    fsm.update(1);
    return fsm;
  }

  it('fires again if a reload changes its target', () => {
    const fsm = fired();

    loadChart(fsm, withTimers({ x: jumpTo('a/r') }));
    fsm.update(1);

    expect(activePaths(fsm)[1]).toEqual(['a', 'r']);
  });

  it('stays spent if a reload gives another state a timer with the same target', () => {
    const fsm = fired();
    const { entries } = trace(fsm);

    loadChart(fsm, withTimers({ w: jumpTo('a/q'), x: jumpTo('a/q') }));
    fsm.update(1);

    expect(entries).toEqual([]);
  });
});
