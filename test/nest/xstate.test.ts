import { defineFSM } from 'enum-fsm';
import { activePaths, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createActor, createMachine } from 'xstate';

const STATES = ['a', 'b', 'c'];
const EVENTS = ['e0', 'e1', 'e2', 'e3', 'e4', 'e5', 'e6'];

/** A target, as a walk from the source: some levels up, to a state there, and some levels down. */
const walks = fc.record({
  up: fc.constantFrom(0, 0, 1, 2),
  state: fc.constantFrom(...STATES),
  down: fc.array(fc.record({ region: fc.nat(1), state: fc.constantFrom(...STATES) }), {
    maxLength: 2,
  }),
});

const machines = (depth) =>
  fc.record({
    history: fc.constantFrom(false, false, true, 'deep'),
    states: fc.tuple(
      ...STATES.map(() =>
        fc.record({
          on: fc.dictionary(fc.constantFrom(...EVENTS), walks, { maxKeys: 3 }),
          regions: depth ? fc.array(machines(depth - 1), { maxLength: 2 }) : fc.constant([]),
        }),
      ),
    ),
  });

/** Gives each state an id, and links it to its machine, and that to the state `above` it. */
function link({ history, states }, id, above) {
  const machine = { history, above, fsm: defineFSM({ initial: 'a' }), states: {} };
  states.forEach(({ on, regions }, index) => {
    const name = STATES[index];
    const state = { name, id: id + name, machine, on };
    state.regions = regions.map((region, number) => link(region, state.id + number, state));
    machine.states[name] = state;
  });
  return machine;
}

/**
 * Where a walk ends. It goes down only from a state that is not around the source: otherwise
 * SCXML also exits the regions beside the way, which is the first stated difference.
 */
function targetOf(source, { up, state, down }) {
  let around = source;
  for (let level = 0; level < up; level++) around = around.machine.above ?? around;
  let target = around.machine.states[state];
  if (target === around) return target;
  for (const leg of down) target = target.regions[leg.region]?.states[leg.state] ?? target;
  return target;
}

function ours({ fsm, states }, calls) {
  for (const state of Object.values(states)) {
    fsm.on(state.name, {
      enter: () => void calls.push(`+${state.id}`),
      exit: () => void calls.push(`-${state.id}`),
    });
    for (const [event, walk] of Object.entries(state.on)) {
      const { machine, name } = targetOf(state, walk);
      const to = machine === state.machine ? name : stateOf(machine.fsm, name);
      rules(fsm).onEvent(state.name, event, to, { reenter: true });
    }
    for (const region of state.regions)
      nest(fsm, state.name, ours(region, calls), { history: region.history });
  }
  return fsm;
}

function theirs({ states, history, above }, calls) {
  const configOf = (state) => ({
    id: state.id,
    entry: () => calls.push(`+${state.id}`),
    exit: () => calls.push(`-${state.id}`),
    on: mapValues(state.on, (walk) => ({ target: `#${targetOf(state, walk).id}`, reenter: true })),
    ...(state.regions.length && {
      type: 'parallel',
      states: Object.fromEntries(
        state.regions.map((region, index) => [`r${index}`, theirs(region, calls)]),
      ),
    }),
  });
  const config = { initial: 'a', states: mapValues(states, configOf) };
  if (!above || !history) return config;
  const last = { type: 'history', history: history === 'deep' ? 'deep' : 'shallow', target: 'a' };
  return { initial: 'last', states: { ...config.states, last } };
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

/** The active state in one of XState's values, and the value of each of its regions. */
function read(value) {
  if (typeof value === 'string') return { name: value, inner: [] };
  const [[name, regions]] = Object.entries(value);
  return { name, inner: Object.keys(regions).map((_, index) => regions[`r${index}`]) };
}

function pathsOf(value) {
  const { name, inner } = read(value);
  return inner.length ? inner.flatMap(pathsOf).map((path) => [name, ...path]) : [[name]];
}

/** The transitions that an event is about to take: the innermost of each region. */
function takers(machine, value, event) {
  const { name, inner } = read(value);
  const state = machine.states[name];
  const below = inner.flatMap((region, index) => takers(state.regions[index], region, event));
  if (below.length || !state.on[event]) return below;
  return [{ isJump: targetOf(state, state.on[event]).machine !== machine }];
}

it('agrees with XState on the active states, and on the order of exits and entries', () => {
  const seen = { widest: 0, jumps: 0, joint: 0 };
  const events = fc.array(fc.constantFrom(...EVENTS), { minLength: 20, maxLength: 40 });
  fc.assert(
    fc.property(machines(3), events, (drawn, sequence) => {
      const tree = link(drawn, '');
      const [ourCalls, theirCalls] = [[], []];
      const fsm = ours(tree, ourCalls).spawn().start();
      const actor = createActor(createMachine(theirs(tree, theirCalls))).start();
      expect(ourCalls.splice(0)).toEqual(theirCalls.splice(0));

      for (const type of sequence) {
        const taken = takers(tree, actor.getSnapshot().value, type);
        const hasJump = taken.some(({ isJump }) => isJump);
        const isJoint = taken.length > 1;
        // The second stated difference: regions change one after another, and not all at once.
        if (isJoint && hasJump) continue;
        const look = (calls) => (isJoint ? calls.splice(0).sort() : calls.splice(0));

        send(fsm, type);
        actor.send({ type });

        expect(activePaths(fsm)).toEqual(pathsOf(actor.getSnapshot().value));
        expect(look(ourCalls)).toEqual(look(theirCalls));
        seen.widest = Math.max(seen.widest, activePaths(fsm).length);
        if (hasJump) seen.jumps++;
        if (isJoint) seen.joint++;
      }
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
  expect(seen.widest).toBeGreaterThan(3);
  expect(seen.jumps).toBeGreaterThan(100);
  expect(seen.joint).toBeGreaterThan(20);
});
