// What a new release may do to a plan.
//
// Parts that differ only in their code cannot be told apart, and neither can tuning a part be told
// from replacing it. So a state's parts of one kind get one patch, unless labels settle the matter.
import { LONGEST_DELAY, machinesOf, standsOut } from './plan.js';

const AIMED = ['timers', 'tasks', 'sequences'];

/** One release. Each patch gives `true` if it found something to change. */
class Release {
  /** The patches made, such as `insert timers`. */
  made = [];
  renamed = {};
  /** The states whose saved progress may have lost its owner. A restore may refuse no other. */
  atRisk = new Set();
  /** Whether all is an addition or a tuning of what has a label. */
  isLabelled = true;
  #claims = new Map();

  constructor(plan, { dice, planner, visits }) {
    Object.assign(this, { plan: structuredClone(plan), dice, planner, visits });
  }

  /** Reserves a state's parts of one kind. Patches that give the same `shared` may share them. */
  claim(state, kind, shared) {
    const key = `${state.id} ${kind}`;
    if (this.#claims.has(key) && (!shared || this.#claims.get(key) !== shared)) return false;
    this.#claims.set(key, shared);
    return true;
  }

  isClaimed(state, kind) {
    return this.#claims.has(`${state.id} ${kind}`);
  }

  hasUnfinishedHook(plan, state) {
    const visit = this.visits[plan.id];
    return visit?.state === state.id && state.hooks.some(({ id }) => visit.unfinished[id]);
  }

  /** The lists whose parts are recognised by this state: as a target, or as a child's initial. */
  listsNaming(plan, state) {
    const lists = plan.states.flatMap((source) =>
      AIMED.filter((kind) => source[kind].some(({ to }) => to === state.id)).map((kind) => [
        source,
        kind,
      ]),
    );
    const parent = machinesOf(this.plan)
      .flatMap(({ states }) => states)
      .find(({ regions }) => regions.includes(plan));
    return parent && plan.initial === state.id ? [...lists, [parent, 'regions']] : lists;
  }

  /** Moves one item of a list to another place. */
  move(list) {
    if (list.length < 2) return false;
    const from = this.planner.upTo(list.length) - 1;
    const to = (from + this.planner.upTo(list.length - 1)) % list.length;
    list.splice(to, 0, ...list.splice(from, 1));
    return true;
  }

  insert(list, item) {
    list.splice(this.planner.upTo(list.length + 1) - 1, 0, item);
    return true;
  }
}

const insertPart = (kind) => (release, plan, state) => {
  const part = release.planner.part(kind, plan, state);
  if (!part || !release.claim(state, kind, part.label && 'labels')) return false;
  if (kind === 'hooks' && release.hasUnfinishedHook(plan, state)) release.atRisk.add(state.id);
  release.isLabelled &&= !!part.label;
  return release.insert(state[kind], part);
};

const removePart = (kind) => (release, _, state) => {
  const part = release.dice.pick(state[kind]);
  if (!part || !release.claim(state, kind)) return false;
  state[kind] = state[kind].filter((other) => other !== part);
  release.atRisk.add(state.id);
  return true;
};

const reorderParts = (kind) => (release, plan, state) => {
  // Nothing but its place tells an unfinished hook from its neighbours.
  if (kind === 'hooks' && release.hasUnfinishedHook(plan, state)) return false;
  return state[kind].length > 1 && release.claim(state, kind) && release.move(state[kind]);
};

const relabelPart = (kind) => (release, _, state) => {
  const part = release.dice.pick(state[kind].filter(({ label }) => label));
  if (!part || !release.claim(state, kind)) return false;
  part.label = release.planner.newId('label');
  release.atRisk.add(state.id);
  return true;
};

const tunePart = (kind, changesOf) => (release, plan, state) => {
  const part = release.dice.pick(state[kind]);
  if (!part) return false;
  const changes = changesOf(part, release, plan, state);
  const tuned = { ...part, ...changes };
  if (JSON.stringify(tuned) === JSON.stringify(part)) return false;
  const others = state[kind].filter((other) => other !== part);
  if (!standsOut(kind, tuned, others) || !release.claim(state, kind, part.label && 'labels'))
    return false;
  if (tuned.waits?.length !== part.waits?.length) release.atRisk.add(state.id);
  release.isLabelled &&= !!part.label;
  Object.assign(part, changes);
  return true;
};

const setCooldown = (had, has) => (release, plan) => {
  const state = release.dice.pick(plan.states.filter(({ cooldown }) => !!cooldown === had));
  if (!state || !release.claim(state, 'cooldown')) return false;
  state.cooldown = has ? release.planner.upTo(LONGEST_DELAY) : undefined;
  return true;
};

/** Often the state that was saved, and otherwise one that it may refer to. */
const someState = (release, plan, state) =>
  release.dice.chance(0.5) ? state : release.dice.pick(plan.states);

export const PATCHES = {
  'insert states': (release, plan) => release.insert(plan.states, release.planner.state(plan)),
  'remove states'(release, plan, current) {
    const state = someState(release, plan, current);
    if (state.id === plan.initial || plan.states.length < 3) return false;
    const lists = [...release.listsNaming(plan, state), [state, 'name']];
    if (lists.some((list) => release.isClaimed(...list))) return false;
    for (const [source, kind] of lists) {
      release.claim(source, kind);
      release.atRisk.add(source.id);
      if (source !== state) source[kind] = source[kind].filter(({ to }) => to !== state.id);
    }
    plan.states = plan.states.filter((other) => other !== state);
    return true;
  },
  'reorder states': (release, plan) => release.move(plan.states),
  'rename states'(release, plan, current) {
    const state = someState(release, plan, current);
    const lists = [...release.listsNaming(plan, state), [state, 'name']];
    if (state.name in release.renamed || lists.some((list) => release.isClaimed(...list)))
      return false;
    for (const list of lists) release.claim(...list);
    state.name = release.renamed[state.name] = release.planner.newId('Renamed');
    return true;
  },
  'tune states'(release, plan) {
    const { id } = release.dice.pick(plan.states);
    if (plan.depth || id === plan.initial) return false;
    plan.initial = id;
    return true;
  },

  'insert timers': insertPart('timers'),
  'remove timers': removePart('timers'),
  'reorder timers': reorderParts('timers'),
  'rename timers': relabelPart('timers'),
  'tune timers': tunePart('timers', ({ to, delay }, { dice, planner }, plan, state) => {
    if (to && dice.chance(0.5)) return { to: planner.target(plan, state) };
    return delay === 'drawn' ? {} : { delay: planner.upTo(LONGEST_DELAY) };
  }),

  'insert hooks': insertPart('hooks'),
  'remove hooks': removePart('hooks'),
  'reorder hooks': reorderParts('hooks'),

  'insert tasks': insertPart('tasks'),
  'remove tasks': removePart('tasks'),
  'reorder tasks': reorderParts('tasks'),
  'tune tasks': tunePart('tasks', (_, { planner }, plan, state) => ({
    to: planner.target(plan, state),
  })),

  'insert sequences': insertPart('sequences'),
  'remove sequences': removePart('sequences'),
  'reorder sequences': reorderParts('sequences'),
  'tune sequences': tunePart('sequences', ({ waits }, { dice, planner }) => ({
    waits: dice.chance(0.2) ? [...waits, 1] : waits.map(() => planner.upTo(6)),
  })),

  'insert regions': (release, plan, state) =>
    plan.depth < 2 && insertPart('regions')(release, plan, state),
  'remove regions': removePart('regions'),
  'reorder regions': reorderParts('regions'),
  'rename regions': relabelPart('regions'),
  'tune regions': tunePart('regions', ({ history, states }, { dice }) =>
    dice.chance(0.5) ? { history: !history } : { initial: dice.pick(states).id },
  ),

  'insert cooldowns': setCooldown(false, true),
  'remove cooldowns': setCooldown(true, false),
  'tune cooldowns': setCooldown(true, true),
};

const MAY_BE_LABELLED = /^(insert|tune) (timers|regions)$/;

/** Makes up to three patches, mostly to the states that `visits` has as active. */
export function patch(plan, tools) {
  const { dice, planner, visits } = tools;
  const release = new Release(plan, tools);
  const all = Object.keys(PATCHES);
  const names = dice.chance(0.15) ? all.filter((name) => MAY_BE_LABELLED.test(name)) : all;
  const wanted = planner.upTo(3);
  for (let tries = 0; tries < 30 && release.made.length < wanted; tries++) {
    const machines = machinesOf(release.plan);
    const machine = dice.pick(
      dice.chance(0.9) ? machines.filter(({ id }) => visits[id]) : machines,
    );
    const active = machine.states.find(({ id }) => id === visits[machine.id]?.state);
    const name = dice.pick(names);
    if (!PATCHES[name](release, machine, active ?? dice.pick(machine.states))) continue;
    release.made.push(name);
    release.isLabelled &&= MAY_BE_LABELLED.test(name);
  }
  return release;
}
