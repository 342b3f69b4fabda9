import { diceFor } from '../world.js';

/** A state that no code names, so that a reload which drops it closes it. */
export const CHART_STATE = 'e';

/** Code nests its own children in the other states. */
const PARENT_STATES = ['c', 'd'];

const CHILD = {
  initial: 'p',
  final: ['q'],
  states: {
    p: {
      enter: ['Arrive'],
      update: ['Busy'],
      exit: ['Depart'],
      rules: [
        { event: 'x', if: 'Heard', to: 'q' },
        { event: 'y', if: 'Heard', to: 'r' },
      ],
    },
    q: { enter: ['Arrive'], rules: [{ after: 0.6, to: 'p' }] },
    r: { enter: ['Arrive'], rules: [{ event: 'x', if: 'Heard', to: 'p' }] },
  },
};

/** A child that a reload drops is in the active paths until the next tick, but in no snapshot. */
export const mayLosePaths = (world) =>
  world.options.isSaved && world.has('charts') && world.has('reloads');

export const isChartChildState = (state) => state in CHILD.states;

/** Adds what differs from one version of a chart to the next: children, and a state of its own. */
export function grow(world, part, { states }, version) {
  const { chance, times } = diceFor(world.seed, `${part.name} growth ${version}`);
  for (const state of PARENT_STATES.filter((name) => states[name])) {
    const child = () => ({ ...CHILD, exits: chance(0.3) ? { r: 'a' } : {} });
    const children = times(2, child);
    if (!children.length) continue;
    states[state].children = children;
    if (chance(0.5)) (states[state].rules ??= []).push({ when: 'finished', to: 'b' });
  }
  const isOpen = !part.settings.states && !world.has('edges') && !world.has('shared rows');
  if (isOpen && chance(0.7)) states[CHART_STATE] = { rules: [{ after: 1, to: 'a' }] };

  const note = (kind) => (scope) => {
    world.tell('chartChild', { part, version, kind });
    world.log(`chart child ${kind} ${part.name}:${scope.state} at ${scope.time}`);
    return true;
  };
  // A snapshot does not hold a child that has been dropped, so that one's exit must not show.
  const Depart = world.options.isSaved ? () => undefined : note('exit');
  return {
    inputs: { Heard: note('guard') },
    actions: { Arrive: note('enter'), Busy: note('update'), Depart },
  };
}
