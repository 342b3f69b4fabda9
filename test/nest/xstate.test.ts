import { defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createActor, createMachine } from 'xstate';

const STATES = ['a', 'b', 'c'];
const EVENTS = ['e0', 'e1', 'e2', 'e3', 'e4'];

/** A machine is one entry per state: its transitions and its regions. */
const machines = (depth) =>
  fc.tuple(
    ...STATES.map(() =>
      fc.record({
        on: fc.dictionary(fc.constantFrom(...EVENTS), fc.constantFrom(...STATES), { maxKeys: 3 }),
        regions: depth ? fc.array(machines(depth - 1), { maxLength: 2 }) : fc.constant([]),
      }),
    ),
  );

function ours(machine) {
  const definition = defineFSM({ initial: 'a' });
  machine.forEach(({ on, regions }, index) => {
    for (const [event, to] of Object.entries(on))
      rules(definition).onEvent(STATES[index], event, to);
    for (const region of regions) nest(definition, STATES[index], ours(region));
  });
  return definition;
}

function theirs(machine) {
  const state = ({ on, regions }) => ({
    on: Object.fromEntries(
      Object.entries(on).map(([event, target]) => [event, { target, reenter: true }]),
    ),
    ...(regions.length && {
      type: 'parallel',
      states: Object.fromEntries(regions.map((region, index) => [`r${index}`, theirs(region)])),
    }),
  });
  return {
    initial: 'a',
    states: Object.fromEntries(machine.map((entry, index) => [STATES[index], state(entry)])),
  };
}

function pathsOf(value) {
  if (typeof value === 'string') return [[value]];
  const [[state, regions]] = Object.entries(value);
  return Object.keys(regions)
    .sort()
    .flatMap((key) => pathsOf(regions[key]))
    .map((path) => [state, ...path]);
}

it('finds the same active states as XState after every event', () => {
  let widest = 0;
  const events = fc.array(fc.constantFrom(...EVENTS), { minLength: 10, maxLength: 30 });
  fc.assert(
    fc.property(machines(3), events, (machine, sequence) => {
      const fsm = ours(machine).spawn().start();
      const actor = createActor(createMachine(theirs(machine))).start();
      for (const type of sequence) {
        send(fsm, type);
        actor.send({ type });
        expect(activePaths(fsm)).toEqual(pathsOf(actor.getSnapshot().value));
        widest = Math.max(widest, activePaths(fsm).length);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(widest).toBeGreaterThan(3);
});
