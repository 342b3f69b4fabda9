// What became of each state and sub-machine between two versions of a chart. Positions, the
// selection, the trace and the running machines all follow a rename by this.
import { matchName } from 'enum-fsm/chart';
import { JUMP_JOINT, addressOf, ancestorsOf, isWithin, itemPath, type Path } from './path';

/** `now` is `undefined` for what was deleted. */
export interface Move {
  old: Path;
  now: Path | undefined;
}

export type Moves = readonly Move[];

/** That of a state or a machine, whose names code may spell in another way than the chart. */
export function moveOf(path: Path, moves: Moves): Move {
  const peers = moves.filter(({ old }) => old.length === path.length);
  const isAlike = ({ old }: Move): boolean =>
    old.every((key, at) => key === path[at] || matchName(String(path[at]), [String(key)]));
  const exact = peers.find(({ old }) => isWithin(old, path));
  return exact ?? peers.find(isAlike) ?? { old: path, now: path };
}

/** Where a path leads now. `undefined` if what it led to is gone. */
export function movePath(path: Path, moves: Moves): Path | undefined {
  const { machine, state } = addressOf(path);
  const { old, now } = moveOf(itemPath({ machine, state }), moves);
  const moved = now && path.map((key, at) => (now[at] === old[at] ? key : (now[at] ?? key)));
  if (!moved || path[machine.length] !== 'jump') return moved;
  // The pill of a jump goes by the names of its target.
  const pillOf = (target: Path): string => ancestorsOf(target).join(JUMP_JOINT);
  const targets = stateMoves(moves).filter((it) => pillOf(it.old) === path[machine.length + 1]);
  const target = targets.find((it) => it.now)?.now;
  return targets.length ? target && moved.with(machine.length + 1, pillOf(target)) : moved;
}

export function stateMoves(moves: Moves): Moves {
  return moves.filter(({ old }) => old.at(-2) === 'states');
}

/** The states that have another name, each with that name. */
export function renamesIn(moves: Moves): { old: Path; from: string; to: string }[] {
  return stateMoves(moves)
    .map(({ old, now = old }) => ({ old, from: String(old.at(-1)), to: String(now.at(-1)) }))
    .filter(({ from, to }) => from !== to);
}
