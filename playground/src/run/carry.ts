// Brings a snapshot from one version of a chart to another. The `renamed` of `restore` cannot: it
// passes over a state that code still names, and does not tell regions apart.
import type { Machine } from 'enum-fsm';
import { describe } from 'enum-fsm/inspect';
import { restore, save, type MachineDetails, type SavedVisit } from 'enum-fsm/save';
import { moveOf, type Moves } from '../chart/moves';
import { findNamed } from '../chart/names';
import { ANY_STATE, childPath, idOf, statePath, type ChartMachine, type Path } from '../chart/path';

type Saved = NonNullable<SavedVisit['children'][number]>;
/** A saved state with its children, be it active or not. */
type Holder = NonNullable<MachineDetails['dormant']>[number];

/** One machine of a snapshot, without those inside it. */
interface Part extends Saved {
  /** Whether the states around it are active. If not, its visit is what history remembers. */
  isActive: boolean;
  /** Whether the state of its visit has been deleted. */
  isLost: boolean;
}

/** A snapshot's machines, by the ids of their paths. */
export type Parts = Map<string, Part | undefined>;

/** Takes a snapshot apart, in the names of the other version. */
export function carry(saved: Saved, moves: Moves, at: Path = [], isActive = true): Parts {
  const { now } = moveOf(at, moves);
  if (!now) return new Map();
  const nameOf = (state: Saved['origin']): Saved['origin'] =>
    state === null ? null : (moveOf(statePath(at, String(state)), moves).now?.at(-1) ?? null);
  const inside = ({ state, children = [] }: Holder, isOn: boolean): [string, Part | undefined][] =>
    children.flatMap((child, region) =>
      child ? [...carry(child, moves, childPath(statePath(at, String(state)), region), isOn)] : [],
    );
  const { visit: old, details } = saved;
  const state = old && nameOf(old.state);
  const visit = old && { ...old, state: state ?? old.state, from: nameOf(old.from), children: [] };
  const isLost = !!old && state === null;
  return new Map([
    [idOf(now), { ...saved, origin: nameOf(saved.origin), visit, details: null, isActive, isLost }],
    ...(old ? inside(old, true) : []),
    ...(details?.dormant?.flatMap((it) => inside(it, false)) ?? []),
  ]);
}

/** Puts the parts together again. A deleted state gets a name that no machine has. */
function snapshotOf(parts: Parts, chart: ChartMachine, at: Path = []): Saved | null {
  const part = parts.get(idOf(at));
  if (!part) return null;
  const { isActive, isLost, ...saved } = part;
  const visit = saved.visit && { ...saved.visit, state: isLost ? ANY_STATE : saved.visit.state };
  const dormant: Holder[] = [];
  for (const [state, { children = [] }] of Object.entries(chart.states)) {
    // Regions whose marks say nothing go by their order.
    const regionMarks = children.map(() => '');
    const isCurrent = isActive && saved.status === 'running' && visit?.state === state;
    const pathOf = (region: number): Path => childPath(statePath(at, state), region);
    const machines = children.map((child, region) => snapshotOf(parts, child, pathOf(region)));
    const those = (areActive: boolean): (Saved | null)[] =>
      machines.map((machine, region) =>
        (isCurrent && !!parts.get(idOf(pathOf(region)))?.isActive) === areActive ? machine : null,
      );
    dormant.push({ state, regionMarks, children: those(false) });
    if (isCurrent) Object.assign(visit, { children: those(true), regionMarks });
  }
  const origin = saved.origin ?? (visit && (chart.initial ?? chart.entry?.[0]?.to ?? ANY_STATE));
  return { ...saved, origin, visit, details: { dormant } };
}

/** With `restart`, a machine whose state is deleted starts as usual. Without it, this throws. */
export function restoreParts(
  machine: Machine,
  parts: Parts,
  chart: ChartMachine,
  restart: boolean,
): void {
  // Code may spell a name in another way than the chart.
  const { states } = describe(machine);
  const renamed = Object.fromEntries(
    Object.keys(chart.states).map((name) => [name, findNamed(states, name)?.name ?? name]),
  );
  restore(machine, snapshotOf(parts, chart), { restart, renamed });
  // A root that starts anew would forget what `Default` means.
  const { origin, isLost } = parts.get(idOf([])) ?? {};
  if (isLost && origin) restore(machine, { ...save(machine), origin }, { renamed });
}

/**
 * Undoes the edit that made `left` of `was`, in all that has not changed since. In a moment that is
 * past, the active states stay as they were.
 */
export function givenBack(now: Parts, left: Parts, was: Parts, isPast: boolean): Parts {
  const placeOf = (part: Part | undefined): string => [part?.isActive, part?.visit?.state].join();
  const merged = (id: string): Part | undefined => {
    const [part, edited, before] = [now.get(id), left.get(id), was.get(id)];
    const hasStayed =
      placeOf(part) === placeOf(edited) && part?.visit?.from === edited?.visit?.from;
    const isDisplaced = hasStayed && placeOf(edited) !== placeOf(before);
    if (isDisplaced && !(isPast && (part ?? before)?.isActive)) return before;
    if (!part || !edited || !before) return part;
    const isUntouched = !isDisplaced && JSON.stringify(part.visit) === JSON.stringify(edited.visit);
    const { origin } = part.origin === edited.origin ? before : part;
    return { ...part, origin, visit: (isUntouched ? before : part).visit };
  };
  return new Map([...now.keys(), ...was.keys()].map((id) => [id, merged(id)]));
}
