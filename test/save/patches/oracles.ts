// What must hold after any restore. A breach is reported as `report(oracle, what)`.
import { FSMError } from 'enum-fsm';
import { restore, save } from 'enum-fsm/save';
import { cooldownLeft } from 'enum-fsm/timing';
import { ticks } from '../../recorder.js';
import { valueOf } from './game.js';
import { LONGEST_DELAY } from './plan.js';

/** Longer than any timer, sequence or cooldown. */
const LONG_ENOUGH = LONGEST_DELAY + 4;

const conditionOf = (game) =>
  JSON.stringify([
    save(game.root, { rerun: true }),
    game.calls,
    game.running().length,
    game.stays.length,
  ]);

/** Restores `saved` into a game, and plays on. Gives `false` if the snapshot is refused. */
export async function tryRestore(game, saved, options, { atRisk, report }) {
  const before = conditionOf(game);
  const carried = structuredClone(saved.visits);
  game.visits = { ...carried };
  game.isOpen = () => false;
  try {
    restore(game.root, JSON.parse(saved.text), options);
  } catch (error) {
    if (!(error instanceof FSMError) || error.code !== 'invalid-snapshot')
      report('error', error.stack);
    else if (!/renamed|restart/.test(error.message)) report('remedy', error.message);
    if (conditionOf(game) !== before) report('changed', error.message);
    return false;
  }

  const goesOn = ({ plan }) => !!carried[plan.id] && game.visits[plan.id] === carried[plan.id];
  for (const place of game.active().filter(goesOn)) checkCooldowns(place, saved, options, report);
  ticks(game.root, LONG_ENOUGH);

  const places = game.active();
  for (const place of places) {
    const { plan, machine, state, parent } = place;
    const record = game.visits[plan.id];
    if (!state || record?.state !== state.id) {
      report('misplaced', `${plan.id} is in ${machine?.state}, and not in ${record?.state}`);
      return true;
    }
    const old = saved.visits[plan.id];
    const hasReason = (options.restart && atRisk.has(old?.state)) || (parent && !goesOn(parent));
    if (old && !goesOn(place) && !hasReason) report('repeated', `${plan.id} was entered again`);
    const since = goesOn(place) ? saved.times[plan.id] : 0;
    if (goesOn(place) && machine.time !== since + LONG_ENOUGH)
      report('misplaced', `${plan.id} has another's time`);
    checkEffects(game, place, goesOn(place) ? old : undefined, report);
    checkDelays(record, state, goesOn(place) ? old : undefined, since, report);
  }
  for (const place of places.reverse()) await checkWayOut(game, place, report);
  for (const error of game.errors) report('error', error.stack);
  return true;
}

function checkCooldowns({ plan, machine }, saved, { renamed }, report) {
  for (const { id, name, cooldown } of plan.states) {
    const left = cooldownLeft(machine, valueOf(plan, id));
    const old = saved.cooling[id];
    const expected = cooldown && old && (renamed || old.name === name) ? old.left : 0;
    // One that has been shortened may be cut to its new length.
    if (left !== expected && left !== Math.min(expected, cooldown ?? 0))
      report('cooldown', `${id} has ${left} left, and not ${expected}`);
  }
}

/** In a visit that has lasted long enough, everything has happened once. */
function checkEffects(game, { plan, state }, old, report) {
  const record = game.visits[plan.id];
  const expectCount = (id, expected, others = 0) => {
    const count = (record.effects[id] ?? 0) + others;
    if (count !== expected)
      report(count > expected ? 'repeated' : 'lost', `${id} happened ${count} times`);
  };
  const countIn = (list, id) =>
    list.filter((item) => item.id === id && item.record === record).length;

  for (const { id, to, delay } of state.timers) {
    if (!to) expectCount(id, 1);
    if (delay === 'drawn') expectCount(`${id} draw`, 1);
  }
  for (const { id, waits } of state.sequences)
    for (let step = 0; step <= waits.length; step++) expectCount(`${id} step ${step}`, 1);
  for (const { id } of state.tasks) expectCount(id, 1, countIn(game.running(), id));
  for (const { id, kind } of state.hooks) {
    // An enter hook that was added after the entry has missed it.
    const isOwed = !old || id in old.effects || id in old.unfinished;
    if (kind === 'during') expectCount(id, 1, countIn(game.stays, id));
    else expectCount(id, isOwed ? 1 : 0, countIn(game.running(), id));
  }
}

/** Each timer comes due by its own delay, counted from the visit's start. */
function checkDelays(record, state, old, since, report) {
  for (const { id, to, delay } of state.timers) {
    const actual = record.dueAt[id];
    if (actual === undefined || old?.dueAt[id] !== undefined) continue;
    const expected = Math.max(delay === 'drawn' ? record.drawn[id] : delay, since + 1);
    // A target that is cooling down holds its timer back.
    const isRight = to ? actual >= expected : actual === expected;
    if (!isRight) report('mistimed', `${id} was due at ${actual}, and not at ${expected}`);
  }
}

async function checkWayOut(game, { plan, state }, report) {
  const record = game.visits[plan.id];
  const tasks = state.tasks.filter(({ id }) => !record.effects[id]);
  if (![...state.timers, ...state.sequences, ...tasks].some(({ to }) => to)) return;
  game.isOpen = (other) => other === plan;
  game.root.update(1);
  game.isOpen = () => false;
  const job = game.running(record).find(({ to }) => to !== undefined);
  if (job) await game.finish(job);
  if (game.visits[plan.id] === record) report('stuck', `${plan.id} stays in ${state.id}`);
}
