// The text of a diagram, as people read it in a Markdown file.
import { defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { toMermaid } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { expect, it } from 'vitest';

function charted(state) {
  const fsm = defineFSM();
  loadChart(fsm, { version: 1, initial: 'a', states: { a: state, b: {} } });
  return fsm;
}

it('indents a child, draws its entries, and has no line that it does not need', () => {
  const fsm = charted({ children: [{ entry: [{ when: 'time', to: 'x' }], states: { x: {} } }] });
  nest(fsm, 'b', defineFSM(), { entry: () => 'y' });

  expect(toMermaid(fsm).split('\n')).toEqual([
    'stateDiagram-v2',
    '  state "a" as s0 {',
    '    state "x" as s1',
    '    [*] --> s1: time',
    '  }',
    '  state "b" as s2',
    '  [*] --> s0',
  ]);
});

it('lists the states that a wildcard leaves out in the order of the machine', () => {
  const fsm = defineFSM({ states: ['a', 'b', 'c', 'd'] });

  rules(fsm).onEvent({ except: ['c', 'a', 'b'] }, 'hit', 'd');

  expect(toMermaid(fsm)).toContain('not from a, b, c');
});

it('draws no arrow for an allowed edge that one of two wildcards covers', () => {
  const fsm = defineFSM().allow({ a: ['b'], b: [] });

  rules(fsm)
    .onEvent({ except: ['a'] }, 'hit', 'b')
    .onEvent('*', 'fall', 'b');

  expect(toMermaid(fsm)).not.toContain('s0 --> s1');
});

it.each([
  { name: '12. step', text: '12#46; step' },
  { name: 'step 1. of two', text: 'step 1. of two' },
  { name: '1.5', text: '1.5' },
  { name: '', text: '#32;' },
])('writes the name $name as $text', ({ name, text }) => {
  expect(toMermaid(defineFSM({ states: [name] }))).toContain(`state "${text}" as`);
});

it.each([
  { color: 'none', style: 'fill:none' },
  { color: '#080808', style: 'fill:#080808,color:#fff' },
])('styles a state of the colour $color', ({ color, style }) => {
  const diagram = toMermaid(charted({ color }));

  expect(diagram.split('\n').at(-1)).toBe(`  style s0 ${style}`);
});
