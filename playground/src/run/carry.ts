// Brings what was recorded under one chart over to the next, whose states may have moved.
import { matchName } from 'enum-fsm/chart';
import type { SavedVisit } from 'enum-fsm/save';
import type { Move, Moves } from '../chart/moves';

type SavedMachine = NonNullable<SavedVisit['children'][number]>;
type State = SavedVisit['state'];

/** `undefined` for a deleted state. A name that stays keeps the spelling that code gave it. */
function moveOf(state: State, moves: Moves): (Omit<Move, 'name'> & { name: State }) | undefined {
  const written = matchName(String(state), [...moves.keys()]);
  const move = written === undefined ? undefined : moves.get(written);
  return move && { ...move, name: move.name === written ? state : move.name };
}

function carryVisit(visit: SavedVisit, moves: Moves, isRunning: boolean): SavedVisit {
  const move = moveOf(visit.state, moves);
  if (!move) return visit;
  // The children of a visit that has ended are among its machine's dormant ones.
  const children = (isRunning ? move.regions : []).map((region) => {
    const child = region && visit.children[region.was];
    return child ? carry(child, region.moves) : null;
  });
  const from = visit.from === null ? null : (moveOf(visit.from, moves)?.name ?? null);
  return { ...visit, state: move.name, from, children };
}

/** A machine that is in a deleted state stays so, and its snapshot is then refused. */
export function carry<Saved extends SavedMachine>(saved: Saved, moves: Moves): Saved {
  const visit = saved.visit && carryVisit(saved.visit, moves, saved.status === 'running');
  const dormant = saved.details?.dormant?.flatMap(({ state, region: was, machine }) => {
    const move = moveOf(state, moves);
    const region = move?.regions.findIndex((it) => it?.was === was) ?? -1;
    const inner = move?.regions[region]?.moves;
    const isGone = !inner || (machine.visit && !moveOf(machine.visit.state, inner));
    return !move || isGone ? [] : { state: move.name, region, machine: carry(machine, inner) };
  });
  return {
    ...saved,
    origin: saved.origin === null ? null : (moveOf(saved.origin, moves)?.name ?? visit?.state),
    visit,
    details: saved.details && { ...saved.details, dormant },
  };
}

/** The moves of the machine that lies inside these states, and has all of `states`. */
function movesInside(path: readonly State[], states: State[], moves: Moves): Moves | undefined {
  const [first, ...rest] = path;
  if (first === undefined)
    return states.every((it) => matchName(String(it), [...moves.keys()])) ? moves : undefined;
  return moveOf(first, moves)
    ?.regions.map((region) => region && movesInside(rest, states, region.moves))
    .find(Boolean);
}

/**
 * The names of states that lie one inside the other, as they are now. Where regions share a name,
 * `beside` tells them apart: it has other states of the innermost machine.
 */
export function carryNames(names: readonly State[], moves: Moves, beside: State[] = []): State[] {
  const [first, ...rest] = names;
  const move = first === undefined ? undefined : moveOf(first, moves);
  if (!move) return [...names];
  const regions = move.regions.flatMap((region) => region?.moves ?? []);
  const inner =
    regions.find((it) => movesInside(rest.slice(0, -1), [...rest.slice(-1), ...beside], it)) ??
    regions.find((it) => it.has(String(rest[0])));
  return [move.name, ...(inner ? carryNames(rest, inner, beside) : rest)];
}
