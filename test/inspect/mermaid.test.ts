// @vitest-environment happy-dom
import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { toMermaid } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import mermaid from 'mermaid';
import { expect, it } from 'vitest';

/** What Mermaid's own parser finds, with its stand-ins for entities turned back into text. */
async function read(fsm) {
  const text = toMermaid(fsm);
  await mermaid.parse(text);
  const { nodes, edges } = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  const plain = (label) =>
    String(label).replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(Number(code)));
  const nameOf = (id) => {
    const node = nodes.find((it) => it.id === id);
    return (
      { stateStart: '(start)', stateEnd: '(end)', divider: 'region' }[node.shape] ??
      plain(node.label)
    );
  };
  const pathOf = ({ id, parentId }) =>
    (parentId ? `${pathOf(nodes.find((it) => it.id === parentId))}/` : '') + nameOf(id);
  const states = nodes.filter(({ id }) => /^s\d+$/.test(id));
  return {
    text,
    states: states.map(pathOf),
    active: states.filter(({ cssClasses }) => cssClasses.includes('active')).map(pathOf),
    styles: states.flatMap(({ cssStyles }) => cssStyles),
    edges: edges.map(({ start, end, label }) => [nameOf(start), nameOf(end), plain(label ?? '')]),
  };
}

it('draws the initial state, edges and labels', async () => {
  const fsm = defineFSM({ initial: 'a' }).allow({ a: ['b', 'c'], b: ['a', 'c'], c: ['a'] });
  rules(fsm)
    .when('a', () => true, 'b', { label: 'x > 1' })
    .after('b', 0.5, 'a')
    .onEvent({ except: ['c'] }, 'hit', 'c');
  expect(await read(fsm)).toMatchObject({
    states: ['a', 'b', 'c', 'any state'],
    active: [],
    edges: [
      ['(start)', 'a', ''],
      ['c', 'a', ''],
      ['a', 'b', 'x > 1'],
      ['b', 'a', 'after 0.5'],
      ['any state', 'c', 'on hit, not from c'],
    ],
  });
});

it('draws nesting, regions, final and active states', async () => {
  const [fsm, left] = [createFSM({ initial: 'a' }), defineFSM({ initial: 'x' })];
  nest(fsm, 'a', left, { exits: { out: 'b' } });
  nest(fsm, 'a', defineFSM({ initial: 'x' }));
  nest(left, 'x', defineFSM({ initial: 'deep' }));
  const { states, active, edges } = await read(fsm.start());
  expect(states.sort()).toEqual([
    'a',
    'a/region/out',
    'a/region/x',
    'a/region/x',
    'a/region/x/deep',
    'b',
  ]);
  expect(active.sort()).toEqual(['a', 'a/region/x', 'a/region/x', 'a/region/x/deep']);
  expect(edges).toEqual(
    expect.arrayContaining([
      ['a', 'b', 'exit out'],
      ['out', '(end)', ''],
      ['(start)', 'deep', ''],
    ]),
  );
});

it("draws a chart's colours and Default", async () => {
  const fsm = defineFSM();
  loadChart(fsm, parseTable('[a]\ncolor = #3c9\ntime>Default\n[b]\ncolor = teal'));
  expect(await read(fsm)).toMatchObject({
    styles: ['fill:#3c9', 'color:#000', 'fill:teal', 'color:#fff'],
    edges: [['a', 'Default', 'time']],
  });
});

it.each([
  { fill: 'navy', text: ['color:#fff'] },
  { fill: 'DarkRed', text: ['color:#fff'] },
  { fill: 'darkgray', text: ['color:#000'] },
  { fill: 'yellow', text: ['color:#000'] },
  { fill: '#00F', text: ['color:#fff'] },
  { fill: '#747474', text: ['color:#fff'] },
  { fill: '#777777', text: ['color:#000'] },
  { fill: '#000080ee', text: ['color:#fff'] },
  { fill: '#0002', text: [] },
  { fill: 'transparent', text: [] },
])('keeps a name readable on $fill', async ({ fill, text }) => {
  const fsm = defineFSM();
  loadChart(fsm, parseTable(`[a]\ncolor = ${fill}`));

  const { styles } = await read(fsm);

  expect(styles).toEqual([`fill:${fill}`, ...text]);
});

it('draws the rules from a state to itself as one arrow with every label', async () => {
  const fsm = defineFSM();
  rules(fsm)
    .after('a', 1, 'a', { reenter: true })
    .onEvent('a', 'go', 'b')
    .onEvent('a', 'run', 'b')
    .onEvent('a', 'hit', 'a', { reenter: true })
    .onEvent('b', 'hit', 'b', { reenter: true });

  const { edges } = await read(fsm);

  expect(edges).toEqual([
    ['a', 'a', 'after 1 or on hit'],
    ['a', 'b', 'on go'],
    ['a', 'b', 'on run'],
    ['b', 'b', 'on hit'],
  ]);
});

it.each([
  'two words',
  'say "hi"',
  "it's",
  'a --> b',
  'line\nbreak',
  '巡逻',
  'note',
  'end',
  'state',
  'class',
  'direction LR',
  '[*]',
  '--',
  '}',
  'a: b; c',
  '%%{init: {}}%%',
  '<img src=x onerror=alert(1)>',
  '**bold**',
  '#35;',
  '&amp;',
  's1',
  ' padded ',
  'style x:#f;',
  '<<fork>>',
  'as',
  '🙂',
])('keeps %j as text', async (name) => {
  const fsm = defineFSM({ initial: name });
  rules(fsm).when(name, () => true, 'other', { label: name });
  nest(fsm, 'other', defineFSM({ initial: name }));
  const { text, states, edges } = await read(fsm);
  expect(states).toEqual([name, 'other', `other/${name}`]);
  expect(edges.filter(([from]) => from !== '(start)')).toEqual([[name, 'other', name]]);
  expect(text).not.toContain('<');
});

function tree() {
  const boss = defineFSM({ initial: 'calm' });
  const arms = defineFSM({ initial: 'swing' });
  nest(boss, 'angry', arms);
  return { boss, arms };
}

it('draws a jump to its target, and leaves each state in its machine', async () => {
  const { boss, arms } = tree();
  rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));
  rules(arms).onEvent('*', 'kill', stateOf(boss, 'dead'));

  const { states, edges } = await read(boss);

  expect(states.sort()).toEqual([
    'angry',
    'angry/any state',
    'angry/limp',
    'angry/swing',
    'calm',
    'dead',
  ]);
  expect(edges).toContainEqual(['calm', 'limp', 'on parry']);
  expect(edges).toContainEqual(['any state', 'dead', 'on kill']);
});

it('ends a jump at a signpost if one end is inside the other, or the target is not drawn', async () => {
  const { boss, arms } = tree();
  rules(boss).onEvent('angry', 'parry', stateOf(arms, 'a --> <b>'));
  rules(arms).onEvent('swing', 'again', stateOf(boss, 'angry'), { reenter: true });

  const whole = await read(boss);
  const part = await read(arms);

  expect(whole.edges).toContainEqual(['angry', 'to angry/a --> <b>', 'on parry']);
  expect(whole.edges).toContainEqual(['swing', 'to /angry', 'on again']);
  expect(part.edges).toContainEqual(['swing', 'to angry', 'on again']);
});

it('labels sequences, draws and preconditions', async () => {
  const fsm = defineFSM().allow({ a: ['b'], b: ['c'], c: ['a'] });
  sequence(fsm, 'a').wait(1).go('b');
  rules(fsm).after('b', 1, weighted({ c: 1 }));
  precondition(fsm, 'c', 'a', () => true);

  const { edges } = await read(fsm);

  expect(edges).toEqual([
    ['c', 'a', 'precondition'],
    ['b', 'c', 'after 1, by chance'],
    ['a', 'b', 'sequence'],
  ]);
});
