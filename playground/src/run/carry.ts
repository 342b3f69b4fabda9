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

function carryVisit(visit: SavedVisit, moves: Moves): SavedVisit {
  const move = moveOf(visit.state, moves);
  if (!move) return visit;
  const children = move.regions.map((region) => {
    const child = region && visit.children[region.was];
    return child ? carry(child, region.moves) : null;
  });
  const from = visit.from === null ? null : (moveOf(visit.from, moves)?.name ?? null);
  return { ...visit, state: move.name, from, children };
}

/** A machine that is in a deleted state stays so, and its snapshot is then refused. */
export function carry<Saved extends SavedMachine>(saved: Saved, moves: Moves): Saved {
  const visit = saved.visit && carryVisit(saved.visit, moves);
  const dormant = saved.details?.dormant.flatMap(({ state, region: was, machine }) => {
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

/** The names of states that lie one inside the other, as they are now. */
export function carryNames(names: readonly State[], moves: Moves | undefined): State[] {
  const [first, ...rest] = names;
  const move = first === undefined || !moves ? undefined : moveOf(first, moves);
  if (!move) return [...names];
  const inner = move.regions.find((region) => region?.moves.has(String(rest[0])));
  return [move.name, ...carryNames(rest, inner?.moves)];
}
