// Knows which state is which in the versions of a chart, whatever each is called there.
import type { Chart } from 'enum-fsm/chart';
import type { Moves } from './moves';
import { childPath, idOf, isWithin, machinesIn, statePath } from './path';
import type { ChartMachine, Path } from './path';
import { chartText } from './text';

/** The paths of a chart's machines and states. The same key in two outlines is the same thing. */
type Outline = Map<unknown, Path>;

/** Well over what Undo can reach. */
const MOST_VERSIONS = 2000;

const texts = new WeakMap<Chart, string>();

/** What a version goes by. It is kept, as each edit asks for that of all that the trace goes back to. */
export function textOf(chart: Chart): string {
  if (!texts.has(chart)) texts.set(chart, chartText(chart));
  return texts.get(chart) ?? '';
}

function outlineOf(top: ChartMachine, keyFor?: (path: Path) => unknown): Outline {
  const parts = machinesIn(top).flatMap(({ at, machine }) => [
    [machine, at] as const,
    ...Object.entries(machine.states).map(([name, state]) => [state, statePath(at, name)] as const),
  ]);
  return new Map(parts.map(([part, path]) => [keyFor?.(path) ?? part, path]));
}

function movesByKey(before: Outline, after: Outline): Moves {
  return [...before].map(([key, old]) => ({ old, now: after.get(key) }));
}

/** Takes no state for renamed. */
export function movesByName(old: Chart, fresh: Chart): Moves {
  return movesByKey(outlineOf(old, idOf), outlineOf(fresh, idOf));
}

/**
 * For a change that is known only by its result. A name that went counts as renamed if one came for
 * each that went. Of regions that look alike, the one at `touched` is taken to be the one that went.
 */
export function movesBetween(old: ChartMachine, fresh: ChartMachine, touched: Path = []): Moves {
  const paths = outlineOf(old, idOf);
  const found: Outline = new Map();
  const pair = (before: ChartMachine, after: ChartMachine, from: Path, to: Path): void => {
    found.set(idOf(from), to);
    const [gone, come] = [namesOnlyIn(before, after), namesOnlyIn(after, before)];
    for (const [was, { children: olds = [] }] of Object.entries(before.states)) {
      if (gone.includes(was) && gone.length !== come.length) continue;
      const name = come[gone.indexOf(was)] ?? was;
      const news = after.states[name]?.children ?? [];
      found.set(idOf(statePath(from, was)), statePath(to, name));
      const pairs = olds.flatMap((region, index) =>
        news.map((heir, place) => {
          const at = childPath(statePath(from, was), index);
          const isTouched = news.length < olds.length && isWithin(touched, at);
          const score =
            likeness(region, heir) - Number(isTouched) / 2 + Number(index === place) / 4;
          return { region, heir, at, place, score };
        }),
      );
      const taken = new Set<number>();
      for (const { region, heir, at, place } of pairs.sort((a, b) => b.score - a.score)) {
        if (found.has(idOf(at)) || taken.has(place)) continue;
        taken.add(place);
        pair(region, heir, at, childPath(statePath(to, name), place));
      }
    }
  };
  pair(old, fresh, [], []);
  return movesByKey(paths, found);
}

function namesOnlyIn(a: ChartMachine, b: ChartMachine): string[] {
  return Object.keys(a.states).filter((name) => !Object.hasOwn(b.states, name));
}

function likeness(a: ChartMachine, b: ChartMachine): number {
  const shared = Object.keys(a.states).length - namesOnlyIn(a, b).length;
  return shared + Number(JSON.stringify(a) === JSON.stringify(b));
}

/**
 * Changes a copy of a chart. An edit keeps the objects of the states and regions that it keeps,
 * so what became of each is known and not guessed. `result` is what the change returned.
 */
export function applyEdit(
  chart: Chart,
  change: (draft: Chart) => unknown,
): { draft: Chart; moves: Moves; result: unknown } {
  const draft = structuredClone(chart);
  const before = outlineOf(draft);
  const result = change(draft);
  return { draft, moves: movesByKey(before, outlineOf(draft)), result };
}

/** Follows states through many edits, back and forth. */
export class Lineage {
  private readonly outlines = new Map<string, Outline>();

  /** Notes that an edit has led from one version to another. */
  note(from: Chart, to: Chart, moves: Moves): void {
    const before = this.outlines.get(textOf(from)) ?? outlineOf(from, () => Symbol());
    const keys = new Map([...before].map(([key, path]) => [idOf(path), key]));
    const heirs = new Map(moves.map(({ old, now }) => [now && idOf(now), keys.get(idOf(old))]));
    const after = outlineOf(to, (path) => heirs.get(idOf(path)) ?? Symbol());
    this.keep(textOf(from), before);
    this.keep(textOf(to), after);
  }

  /** Between versions that no noted edits join, such as an opened file, it goes by the names. */
  between(from: Chart, to: Chart): Moves {
    const [before, after] = [from, to].map((chart) => this.outlines.get(textOf(chart)));
    const [top] = before?.keys() ?? [];
    return before && after?.has(top) ? movesByKey(before, after) : movesBetween(from, to);
  }

  private keep(text: string, outline: Outline): void {
    this.outlines.delete(text);
    this.outlines.set(text, outline);
    const [oldest = text] = this.outlines.keys();
    if (this.outlines.size > MOST_VERSIONS) this.outlines.delete(oldest);
  }
}
