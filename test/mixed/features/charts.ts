import { STATES, diceFor } from '../world.js';
import { grow } from './chart-growth.js';

function load(world, part, version) {
  const { lib, seed, options } = world;
  const { chance, pick, times } = diceFor(seed, `${part.name} chart ${version}`);
  const states = chance(0.3) ? STATES.slice(0, -1) : STATES;
  const cause = () => pick(['Luck > 0.8', 'time > 1 && Luck < 0.5', 'after 0.7', 'on y']);
  const rule = () => `${cause()} > ${pick([...states, 'Default'])}`;
  // A snapshot does not hold the exit actions that a visit entered with, so they must not change.
  const exitAction = options.isSaved ? 'chart exit' : `chart ${version} exit`;
  const section = (state) => [
    `[${state}]`,
    ...(chance(0.4) ? ['enter = Greet'] : []),
    ...(chance(0.3) ? ['update = Work'] : []),
    ...(state === 'b' ? ['exit = Leave'] : []),
    ...times(1, rule),
  ];

  const chart = lib.parseTable(states.flatMap(section).join('\n'));
  const { inputs, actions } = world.has('reloads') ? grow(world, part, chart, version) : {};

  part.chart = { version, states: chart.states };
  lib.loadChart(part.fsm, chart, {
    inputs: { ...inputs, Luck: world.probe(part, 'chart input', () => world.dice.next()) },
    actions: {
      ...actions,
      Greet: world.hook(part, `chart ${version} enter`),
      Work: world.hook(part, `chart ${version} update`),
      Leave: world.hook(part, exitAction),
    },
  });
}

export function reload(world, { part }) {
  if (world.options.isSaved && !part.hasChart) return; // A first chart would add an exit action.
  const version = ++world.serial;
  const change = (copy, itsWorld) => load(itsWorld, copy, version);
  world.edit({ verb: 'reload', part, detail: version }, change);
}

export const charts = {
  name: 'charts',
  odds: 0.3,
  reaches: [/^chart input/, /^chart 0 enter/, /^chart [1-9]\d* update/, /^chart.* exit/],
  moves: [reload],

  describe(world, part, { chance }) {
    part.chart = undefined;
    part.hasChart = chance(0.7);
    if (part.hasChart) load(world, part, 0);
  },
};
