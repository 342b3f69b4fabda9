import { defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { describe, toMermaid } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { strategies } from 'enum-fsm/strategy';
import { expect, it } from 'vitest';

const yes = () => true;

it.each([
  { cause: 'allow', guarded: false, add: (fsm) => fsm.allow({ a: ['b'], b: [] }) },
  { cause: 'when', guarded: true, add: (fsm) => rules(fsm).when('a', yes, 'b') },
  { cause: 'after', guarded: false, add: (fsm) => rules(fsm).after('a', 1, 'b') },
  { cause: 'event', guarded: true, add: (fsm) => rules(fsm).onEvent('a', 'e', 'b', { if: yes }) },
  { cause: 'strategy', guarded: true, add: (fsm) => strategies(fsm, { a: () => 0, b: () => 1 }) },
  { cause: 'sequence', guarded: false, add: (fsm) => sequence(fsm, 'a').go('b') },
  {
    cause: 'exit',
    guarded: false,
    add: (fsm) => nest(fsm, 'a', defineFSM({ initial: 'x' }), { exits: { x: 'b' } }),
  },
])('describes an edge of the cause $cause as guarded: $guarded', ({ cause, guarded, add }) => {
  const fsm = defineFSM({ initial: 'a' });

  add(fsm);

  expect(describe(fsm).edges[0]).toMatchObject({ from: 'a', to: 'b', except: [], cause, guarded });
});

it.each([
  { label: 'after a while', add: (fsm) => rules(fsm).after('a', () => 1, 'b') },
  { label: 'after 1 (tired)', add: (fsm) => rules(fsm).after('a', 1, 'b', { label: 'tired' }) },
  { label: 'best score', add: (fsm) => strategies(fsm, { a: () => 0, b: () => 1 }) },
])('draws an arrow with the label "$label"', ({ label, add }) => {
  const fsm = defineFSM({ initial: 'a' });

  add(fsm);

  expect(toMermaid(fsm)).toContain(`s0 --> s1: ${label}`);
});

it("describes the entries of a chart's child", () => {
  const fsm = defineFSM();
  const child = { entry: [{ when: 'time > 1', to: 'x' }], states: { x: {} } };

  loadChart(fsm, { version: 1, states: { a: { children: [child] } } });

  expect(describe(fsm).states[0].children[0].entries).toEqual([{ to: 'x', label: 'time > 1' }]);
});

it('leaves out a state that a reload has taken away', () => {
  const fsm = defineFSM();
  loadChart(fsm, { version: 1, states: { a: {}, b: {} } });

  loadChart(fsm, { version: 1, states: { a: {} } });

  expect(describe(fsm).states.map(({ state }) => state)).toEqual(['a']);
});

it("leads a jump to the nearest of its target's places", () => {
  const [top, body, arms] = ['a', 'x', 'p'].map((initial) => defineFSM({ initial }));
  nest(top, 'a', body);
  nest(top, 'b', arms);
  nest(body, 'y', arms);
  rules(body).onEvent('x', 'grab', stateOf(arms, 'q'));

  const { edges } = describe(top).states[0].children[0];

  expect(edges.map(({ jump }) => jump.within.map(({ state }) => state))).toEqual([['a', 'y']]);
});
