// Works out what became of each state between two versions of a chart, however the change was made.
// Positions, the selection and the running machines all follow this.
import type { ChartState } from 'enum-fsm/chart';
import {
  JUMP_JOINT,
  addressOf,
  childPath,
  isWithin,
  machinesIn,
  statePath,
  type ChartMachine,
  type Path,
} from './path';

/** By the old name. A state that was deleted has `undefined`. */
export type Moves = ReadonlyMap<string, Move | undefined>;

export interface Move {
  name: string;
  /** For each region that the state has now, which one it was. `undefined` if it is new. */
  regions: ({ was: number; moves: Moves } | undefined)[];
}

/** Of regions that look alike, the one at `touched` is taken to be the one that went. */
export function movesBetween(old: ChartMachine, fresh: ChartMachine, touched?: Path): Moves {
  const machineMoves = (before: ChartMachine, after: ChartMachine, at: Path): Moves =>
    new Map(
      Object.entries(before.states).map(([was, state]) => {
        const name = nameNow(was, Object.keys(before.states), Object.keys(after.states));
        const now = name === undefined ? undefined : after.states[name];
        if (name === undefined || !now) return [was, undefined];
        return [was, { name, regions: regionMoves(state, now, statePath(at, was)) }];
      }),
    );

  const regionMoves = (before: ChartState, after: ChartState, at: Path): Move['regions'] => {
    const [olds, news] = [before.children ?? [], after.children ?? []];
    const isTouched = (was: number): boolean =>
      news.length < olds.length && !!touched && isWithin(touched, childPath(at, was));
    const pairs = olds.flatMap((region, was) =>
      news.map((now, index) => ({
        was,
        index,
        moves: () => machineMoves(region, now, childPath(at, was)),
        score: likeness(region, now) - Number(isTouched(was)) / 2 + Number(was === index) / 4,
      })),
    );
    const regions: Move['regions'] = news.map(() => undefined);
    for (const { was, index, moves } of pairs.sort((a, b) => b.score - a.score))
      if (!regions.some((region) => region?.was === was))
        regions[index] ??= { was, moves: moves() };
    return regions;
  };

  return machineMoves(old, fresh, []);
}

/** A name that went counts as renamed if one came for each that went. */
function nameNow(name: string, before: string[], after: string[]): string | undefined {
  if (after.includes(name)) return name;
  const gone = before.filter((it) => !after.includes(it));
  const come = after.filter((it) => !before.includes(it));
  return gone.length === come.length ? come[gone.indexOf(name)] : undefined;
}

function likeness(a: ChartMachine, b: ChartMachine): number {
  const shared = Object.keys(a.states).filter((name) => Object.hasOwn(b.states, name));
  return shared.length + Number(JSON.stringify(a) === JSON.stringify(b));
}

/** Where a path leads now. `undefined` if what it led to is gone. */
export function movePath(path: Path, moves: Moves): Path | undefined {
  const moved = moveWithin(path, moves);
  const { length } = addressOf(path).machine;
  if (!moved || path[length] !== 'jump') return moved;
  // The pill of a jump goes by the names of its target.
  const pill = String(path[length + 1]);
  const targets = everyMove(moves).filter(({ old }) => old.join(JUMP_JOINT) === pill);
  if (!targets.length) return moved;
  const names = targets.find(({ now }) => now)?.now;
  return names && moved.with(length + 1, names.join(JUMP_JOINT));
}

/** Each state with those that it is nested in, by their old names and their new ones. */
export function everyMove(moves: Moves): { old: string[]; now: string[] | undefined }[] {
  return [...moves].flatMap(([name, move]) => {
    if (!move) return [{ old: [name], now: undefined }];
    const inner = move.regions.flatMap((region) => (region ? everyMove(region.moves) : []));
    return [
      { old: [name], now: [move.name] },
      ...inner.map(({ old, now }) => ({ old: [name, ...old], now: now && [move.name, ...now] })),
    ];
  });
}

function moveWithin(path: Path, moves: Moves): Path | undefined {
  const [key, name, member, was] = path;
  if (key !== 'states' || typeof name !== 'string' || !moves.has(name)) return path;
  const move = moves.get(name);
  if (!move) return undefined;
  const state = statePath([], move.name);
  if (member !== 'children' || was === undefined) return [...state, ...path.slice(2)];
  const index = move.regions.findIndex((region) => region?.was === was);
  const region = move.regions[index];
  const rest = region && moveWithin(path.slice(4), region.moves);
  return rest && [...childPath(state, index), ...rest];
}

/** Whether two charts have the same states and regions in the same places. */
export function haveSameStates(a: ChartMachine, b: ChartMachine): boolean {
  const outline = (chart: ChartMachine): string =>
    JSON.stringify(machinesIn(chart).map(({ at, machine }) => [at, Object.keys(machine.states)]));
  return outline(a) === outline(b);
}
