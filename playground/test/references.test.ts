// Random edits, judged by the library: each state carries a tag of its own in place of a colour.
import { defineFSM } from 'enum-fsm';
import { ChartError, loadChart } from 'enum-fsm/chart';
import { describe as describeMachine } from 'enum-fsm/inspect';
import { expect, test } from 'vitest';
import { roll } from '../../examples/shared/random';
import { addState, addSubMachine, remove, renameState } from '../src/chart/edits';
import { Lineage, applyEdit } from '../src/chart/identity';
import { movePath } from '../src/chart/moves';
import { Refusal } from '../src/chart/refusal';

/** Few, so that they collide: exactly, loosely, with a keyword and with a path. */
const NAMES = [
  'a',
  'b',
  'c',
  'A',
  'bState',
  'a/b',
  'b/c',
  '/a',
  'default',
  'Remain',
  'state1',
  '7',
];
const TARGETS = [
  ...NAMES,
  'Default',
  'a/a',
  'a/c',
  'b/a',
  'c/b',
  '/b',
  '/c',
  'a/b/c',
  'C/A',
  'x/y',
];

function machinesOf(machine, at = []) {
  const inner = Object.entries(machine.states).flatMap(([name, { children = [] }]) =>
    children.flatMap((child, index) =>
      machinesOf(child, [...at, 'states', name, 'children', index]),
    ),
  );
  return [{ machine, at }, ...inner];
}

const statesOf = (chart) =>
  machinesOf(chart).flatMap(({ machine, at }) =>
    Object.entries(machine.states).map(([name, state]) => ({ machine, at, name, state })),
  );

/** Only the states, their tags and their nesting, so that it loads whatever else is wrong. */
function skeletonOf({ states }, rulesOf) {
  const bare = Object.entries(states).map(([name, state]) => [
    name,
    {
      color: state.color,
      rules: rulesOf(state),
      children: state.children?.map((child) => skeletonOf(child, rulesOf)) ?? [],
    },
  ]);
  return { initial: Object.keys(states)[0], states: Object.fromEntries(bare) };
}

const describedIn = (machine) => [
  machine,
  ...machine.states.flatMap(({ children }) => children.flatMap(describedIn)),
];

/** The tag of the state that the library takes a rule of `owner` to, a keyword, or nothing. */
function destination(chart, owner, to) {
  const rulesOf = (state) => (state === owner ? [{ event: 'probe', to }] : []);
  const definition = defineFSM();
  try {
    loadChart(definition, { version: 1, ...skeletonOf(chart, rulesOf) });
  } catch (error) {
    if (error instanceof ChartError) return undefined;
    throw error;
  }
  const top = describeMachine(definition);
  const home = describedIn(top).find(({ edges }) => edges.length);
  if (!home) return 'Remain';
  const [edge] = home.edges;
  if (edge.to === null) return 'Default';
  const named = (machine, name) => machine.states.find(({ state }) => state === name);
  const end = edge.jump
    ? (edge.jump.within ?? []).reduce((it, leg) => named(it, leg.state).children[leg.region], top)
    : home;
  return named(end, edge.to).color;
}

/** Where each reference leads, under a key that no rename changes. */
function referencesOf(chart) {
  const found = new Map();
  for (const { state } of statesOf(chart)) {
    const note = (key, to, owner = state) => found.set(key, destination(chart, owner, to));
    for (const rule of state.rules ?? []) {
      const isNegated = rule.when?.startsWith('!');
      if (rule.to !== undefined) note(`${rule.label} ${isNegated ? 'else' : 'to'}`, rule.to);
      if (rule.else !== undefined) note(`${rule.label} else`, rule.else);
      for (const [value, to] of Object.entries(rule.cases ?? {}))
        note(`${rule.label} ${value}`, to);
    }
    for (const child of state.children ?? []) {
      const [inside] = Object.values(child.states);
      const tagOf = (name) => destination(chart, inside, name);
      const noteOwn = (key, tag) => found.set(`${key} ${tag}`, tag);
      for (const { when, to } of child.entry ?? []) note(when, to, inside);
      for (const name of child.final ?? []) noteOwn('final', tagOf(name));
      for (const [name, to] of Object.entries(child.exits ?? {})) note(`exit ${tagOf(name)}`, to);
      noteOwn('initial', tagOf(child.initial));
    }
  }
  return found;
}

function designerWith(seed) {
  const dice = { seed };
  const pick = (list) => list[Math.floor(roll(dice, 0, list.length))];
  let count = 0;
  const tag = () => `#${(0x100 + count++).toString(16)}`;
  const ruleTo = (targets) =>
    pick([
      () => ({ event: 'go', to: pick(targets), label: tag() }),
      () => ({ when: 'x', to: pick(targets), else: pick(targets), label: tag() }),
      () => ({ switch: 'x', cases: { 1: pick(targets), 2: pick(targets) }, label: tag() }),
    ])();
  const machine = (depth) => {
    const names = [...new Set([pick(NAMES), pick(['a', 'b', 'c']), pick(['a', 'b', 'c'])])];
    const state = () => ({
      color: tag(),
      children: depth && pick([true, false]) ? [region(), region()].slice(pick([0, 1])) : undefined,
    });
    const region = () => {
      const child = machine(depth - 1);
      const own = Object.keys(child.states);
      return {
        ...child,
        history: pick([undefined, true, 'deep']),
        entry: [{ when: tag(), to: pick(own) }],
        final: [pick(own)],
        exits: { [pick(own)]: pick(names) },
      };
    };
    return { initial: names[0], states: Object.fromEntries(names.map((it) => [it, state()])) };
  };
  const pathsIn = (chart) =>
    statesOf(chart).map(({ at, name }) => [...at.filter((_, i) => i % 4 === 1), name].join('/'));
  const addRules = (chart) => {
    const { state } = pick(statesOf(chart));
    state.rules = [...(state.rules ?? []), ruleTo(pick([TARGETS, pathsIn(chart), pathsIn(chart)]))];
  };
  return {
    chart() {
      const chart = { version: 1, ...machine(pick([1, 1, 2])) };
      for (let rule = 0; rule < 6; rule++) addRules(chart);
      return chart;
    },
    edit(draft) {
      const { at, name } = pick(statesOf(draft));
      const rename = () => renameState(draft, at, name, pick(NAMES));
      pick([
        rename,
        rename,
        rename,
        () => addState(draft, at),
        () => addSubMachine(draft, at, name),
        () => addRules(draft),
        () => remove(draft, { machine: at, state: pick([name, name, undefined]) }),
      ])();
      for (const { state } of statesOf(draft)) state.color ??= tag();
    },
  };
}

const placesOf = (chart) =>
  new Map(statesOf(chart).map(({ at, name, state }) => [state.color, [...at, 'states', name]]));

test('after any rename, deletion or addition, each reference leads where it did', () => {
  const seen = { kept: 0, faulty: 0, refused: 0 };
  for (let round = 0; round < 20; round++) {
    const seed = Number(process.env.SEED ?? 1) * 1000 + round;
    const designer = designerWith(seed);
    const lineage = new Lineage();
    const first = designer.chart();
    let [chart, before] = [first, referencesOf(first)];

    for (let step = 0; step < 10; step++) {
      let edit;
      try {
        edit = applyEdit(chart, designer.edit);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        seen.refused++;
        continue;
      }
      const [after, places] = [referencesOf(edit.draft), placesOf(edit.draft)];
      for (const [key, to] of before) {
        const where = `seed ${seed}, step ${step}, ${key}`;
        const isThere = (tag) => places.has(tag);
        const [tag] = /#\w+/.exec(key);
        const holder = statesOf(chart).find(({ state }) =>
          state.rules?.some(({ label }) => label === tag),
        );
        if (to === undefined) seen.faulty++;
        else if (!to.startsWith('#')) expect([to, undefined], where).toContain(after.get(key));
        else if (!isThere(to)) expect([undefined, 'Remain'], where).toContain(after.get(key));
        else if (holder ? isThere(holder.state.color) : !key.startsWith('exit') || isThere(tag)) {
          expect(after.get(key), where).toBe(to);
          seen.kept++;
        }
      }

      lineage.note(chart, edit.draft, edit.moves);
      const forth = lineage.between(first, edit.draft);
      const back = lineage.between(edit.draft, first);
      const origins = placesOf(first);
      for (const [tag, path] of origins) expect(movePath(path, forth)).toEqual(places.get(tag));
      for (const [tag, path] of places) expect(movePath(path, back)).toEqual(origins.get(tag));
      [chart, before] = [edit.draft, after];
    }
  }
  expect(seen.kept).toBeGreaterThan(1000);
  expect(seen.faulty).toBeGreaterThan(100);
  expect(seen.refused).toBeGreaterThan(10);
});
