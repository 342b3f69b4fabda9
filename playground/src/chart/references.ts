// A chart refers to states by name. This keeps each reference with its state while names change.
import { matchName, type Chart, type ChartState } from 'enum-fsm/chart';
import { jumpTo, pathInWords, statesOnPath } from './jumps';
import { DEFAULT, REMAIN, namesLike } from './names';
import {
  idOf,
  machinesIn,
  stateNames,
  statePath,
  unlessEmpty,
  valueAt,
  type ChartMachine,
  type Path,
} from './path';
import { Refusal } from './refusal';
import { retarget } from './rules';

interface Reference {
  written: string;
  /** The machine whose names it is read by, and that machine's path. */
  machine: ChartMachine;
  at: Path;
  /** Only a rule's target may be a path or a keyword. */
  isTarget: boolean;
}

/** One state, or in a faulty chart none or several. */
type Meaning = { state: ChartState; path: Path }[];

/** Rewrites every reference. One that is mapped to `undefined` goes, with what needs it. */
function mapReferences(chart: Chart, map: (reference: Reference) => string | undefined): void {
  for (const { at, machine } of machinesIn(chart)) {
    const name = (written: string): string | undefined =>
      map({ written, machine, at, isTarget: false });
    const target = (written: string): string | undefined =>
      map({ written, machine, at, isTarget: true });
    const canRemain = !namesLike(REMAIN, machine).length;
    for (const state of Object.values(machine.states)) {
      state.rules &&= unlessEmpty(state.rules.flatMap((it) => retarget(it, target, canRemain)));
      for (const child of state.children ?? [])
        child.exits = mapExits(child.exits, (from, to) => [from, name(to)]);
    }
    const hadEntry = !!machine.entry?.length;
    machine.exits = mapExits(machine.exits, (from, to) => [name(from), to]);
    machine.final = unlessEmpty(machine.final?.flatMap((it) => name(it) ?? []));
    machine.entry = unlessEmpty(
      machine.entry?.flatMap(({ when, to: written }) => {
        const to = name(written);
        return to === undefined ? [] : [{ when, to }];
      }),
    );
    // A machine that loses its way in gets another.
    if (machine.initial !== undefined)
      machine.initial = name(machine.initial) ?? stateNames(machine)[0];
    else if (hadEntry && !machine.entry) machine.initial = stateNames(machine)[0];
  }
}

type Exits = ChartMachine['exits'];

export function mapExits(
  exits: Exits,
  map: (from: string, to: string) => (string | undefined)[],
): Exits {
  const pairs = Object.entries(exits ?? {})
    .map(([from, to]) => map(from, to))
    .filter((pair): pair is [string, string] => !pair.includes(undefined));
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

function meaningOf(chart: Chart, { written, machine, at, isTarget }: Reference): Meaning {
  const own = namesLike(written, machine).map((name) => statePath(at, name));
  const paths = own.length || !isTarget ? own : statesOnPath(chart, written);
  return paths.map((path) => ({ path, state: valueAt(chart, path) as ChartState }));
}

/** Every name in use: those of states, and those in references, which may lead nowhere. */
export function namesInUse(chart: Chart): string[] {
  const names = machinesIn(chart).flatMap(({ machine }) => stateNames(machine));
  mapReferences(structuredClone(chart), ({ written }) => {
    names.push(...written.split('/'));
    return written;
  });
  return [...new Set(names)];
}

/**
 * Lets `change` rename, add or remove states and regions, and then writes each reference so that
 * it means what it did. Those to a removed state go. If one cannot be written, this is refused.
 */
export function keepingReferences(chart: Chart, change: () => void): void {
  const keyOf = ({ written, isTarget }: Reference): string => `${String(isTarget)} ${written}`;
  const meanings = new Map(
    machinesIn(chart).map(({ machine }) => [machine, new Map<string, Meaning>()]),
  );
  mapReferences(chart, (reference) => {
    meanings.get(reference.machine)?.set(keyOf(reference), meaningOf(chart, reference));
    return reference.written;
  });

  change();

  const places = placesIn(chart);
  mapReferences(chart, (reference) => {
    const meant = meanings.get(reference.machine)?.get(keyOf(reference));
    return meant ? rewrite(chart, reference, meant, places) : reference.written;
  });
}

function rewrite(
  chart: Chart,
  reference: Reference,
  meant: Meaning,
  places: Map<ChartState, Path>,
): string | undefined {
  const means = meaningOf(chart, reference);
  if (!meant.length) return keepUnbound(reference, means);
  const kept = meant.find(({ state }) => places.has(state));
  const path = kept && places.get(kept.state);
  if (!path) return undefined;

  const wasMeant = ({ state }: Meaning[number]): boolean => meant.some((it) => it.state === state);
  const isStillRight = means.length > 0 && means.every(wasMeant);
  // Nobody knows which of several was meant. Renaming one leaves the reference to the others.
  if (meant.length > 1)
    return isStillRight ? reference.written : (spell(chart, reference, path) ?? pathInWords(path));
  if (isStillRight && pathInWords(path) === pathInWords(kept.path)) return reference.written;
  const written = spell(chart, reference, path);
  if (written !== undefined) return written;
  throw new Refusal(
    `A rule jumps to ${pathInWords(path)}, and two states would answer to that. Choose another name.`,
  );
}

function placesIn(chart: Chart): Map<ChartState, Path> {
  return new Map(
    machinesIn(chart).flatMap(({ at, machine }) =>
      Object.entries(machine.states).map(([name, state]) => [state, statePath(at, name)] as const),
    ),
  );
}

/** A name that led nowhere may come to lead to a state, which mends it. A keyword may not. */
function keepUnbound({ written, isTarget }: Reference, means: Meaning): string {
  const keyword = isTarget ? matchName(written, [DEFAULT, REMAIN]) : undefined;
  const name = means[0]?.path.at(-1);
  if (keyword === undefined || name === undefined) return written;
  throw new Refusal(
    `A state named "${name}" would take over the rules that lead to ${keyword}. Choose another name.`,
  );
}

function spell(chart: Chart, { machine, at }: Reference, state: Path): string | undefined {
  const isOwn = idOf(state.slice(0, -2)) === idOf(at);
  return isOwn ? String(state.at(-1)) : jumpTo(chart, machine, state);
}
