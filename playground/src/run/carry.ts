// Brings a snapshot from one version of a chart to another. The `renamed` of `restore` cannot: it
// passes over a state that code still names, and does not tell regions apart.
import type { SavedVisit, Snapshot } from 'enum-fsm/save';
import { moveOf, type Moves } from '../chart/moves';
import { ANY_STATE, childPath, idOf, statePath, type ChartMachine, type Path } from '../chart/path';

type Saved = NonNullable<SavedVisit['children'][number]>;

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
  const inner = (state: Path[number], region: number, child: Saved | null, isOn: boolean) =>
    child ? [...carry(child, moves, childPath(statePath(at, String(state)), region), isOn)] : [];
  const { visit: old, details } = saved;
  const state = old && nameOf(old.state);
  const visit = old && { ...old, state: state ?? old.state, from: nameOf(old.from), children: [] };
  const isLost = !!old && state === null;
  return new Map([
    [idOf(now), { ...saved, origin: nameOf(saved.origin), visit, details: null, isActive, isLost }],
    ...(old?.children.flatMap((child, region) => inner(old.state, region, child, true)) ?? []),
    ...(details?.dormant?.flatMap((it) => inner(it.state, it.region, it.machine, false)) ?? []),
  ]);
}

/** Puts the parts together again. A deleted state gets a name that no machine has. */
export function snapshotOf(parts: Parts, chart: ChartMachine, at: Path = []): Saved | null {
  const part = parts.get(idOf(at));
  if (!part) return null;
  const { isActive, isLost, ...saved } = part;
  const visit = saved.visit && { ...saved.visit, state: isLost ? ANY_STATE : saved.visit.state };
  const dormant: NonNullable<NonNullable<Snapshot['details']>['dormant']> = [];
  for (const [state, { children = [] }] of Object.entries(chart.states)) {
    // Regions whose marks say nothing go by their order.
    const regionMarks = children.map(() => '');
    const isCurrent = isActive && saved.status === 'running' && visit?.state === state;
    const machines = children.map((child, region) => {
      const path = childPath(statePath(at, state), region);
      const machine = snapshotOf(parts, child, path);
      if (!machine || (isCurrent && parts.get(idOf(path))?.isActive)) return machine;
      dormant.push({ state, region, regionMarks, machine });
      return null;
    });
    if (isCurrent) Object.assign(visit, { children: machines, regionMarks });
  }
  const origin = saved.origin ?? (visit && (chart.initial ?? chart.entry?.[0]?.to ?? ANY_STATE));
  return { ...saved, origin, visit, details: { dormant } };
}

/**
 * Undoes an edit that made `left` of `was`, in all that has not changed since. In a moment that is
 * `past`, the active states stay as they were.
 */
export function givenBack(now: Parts, left: Parts, was: Parts, isPast: boolean): Parts {
  const merged = (...all: (Part | undefined)[]): Part | undefined => {
    const back = <Value>(read: (part: Part | undefined) => Value): Value => {
      const [present, edited] = all.map((part) => JSON.stringify(read(part)));
      return read(all[present === edited ? 2 : 0]);
    };
    const [part, edited, before] = all;
    const placeOf = (it: Part | undefined): string => [it?.isActive, it?.visit?.state].join();
    const hasStayed =
      placeOf(part) === placeOf(edited) && part?.visit?.from === edited?.visit?.from;
    const isDisplaced = hasStayed && placeOf(edited) !== placeOf(before);
    if (isDisplaced && !(isPast && (part ?? before)?.isActive)) return before;
    if (!part?.visit || !before) return part;
    const visit = hasStayed && !isDisplaced ? back((it) => it?.visit) : undefined;
    return { ...part, origin: back((it) => it?.origin) ?? null, visit: visit ?? part.visit };
  };
  const ids = [...now.keys(), ...was.keys()];
  return new Map(ids.map((id) => [id, merged(now.get(id), left.get(id), was.get(id))]));
}
