// Knows which state is which in the versions of a chart, whatever each is called there.
import { parseChart, type Chart } from 'enum-fsm/chart';
import { movesBetween, type Moves } from './moves';
import type { ChartMachine } from './path';

/** A machine's states and regions. What has the same `id` in two outlines is the same thing. */
interface Outline {
  id: unknown;
  states: Map<string, { id: unknown; regions: Outline[] }>;
}

/** Well over what Undo can reach. */
const MOST_VERSIONS = 2000;

function outlineOf(machine: ChartMachine, idFor: (part: object) => unknown): Outline {
  const states: Outline['states'] = new Map();
  for (const [name, state] of Object.entries(machine.states)) {
    const regions = (state.children ?? []).map((child) => outlineOf(child, idFor));
    states.set(name, { id: idFor(state), regions });
  }
  return { id: idFor(machine), states };
}

function movesById(before: Outline, after: Outline): Moves {
  const byId = new Map([...after.states].map(([name, state]) => [state.id, { name, ...state }]));
  return new Map(
    [...before.states].map(([oldName, old]) => {
      const now = byId.get(old.id);
      const regions = now?.regions.map((region) => {
        const was = old.regions.findIndex(({ id }) => id === region.id);
        const oldRegion = old.regions[was];
        return oldRegion && { was, moves: movesById(oldRegion, region) };
      });
      return [oldName, now && regions && { name: now.name, regions }];
    }),
  );
}

/** Gives all that was there before the id that it had. */
function inherit(after: Outline, before: Outline, moves: Moves): void {
  after.id = before.id;
  for (const [name, old] of before.states) {
    const move = moves.get(name);
    const now = move && after.states.get(move.name);
    if (!now) continue;
    now.id = old.id;
    for (const [index, region] of now.regions.entries()) {
      const source = move.regions[index];
      const oldRegion = source && old.regions[source.was];
      if (oldRegion) inherit(region, oldRegion, source.moves);
    }
  }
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
  const before = outlineOf(draft, (part) => part);
  const result = change(draft);
  const after = outlineOf(draft, (part) => part);
  return { draft, moves: movesById(before, after), result };
}

/** Follows states through many edits, back and forth. A version goes by its text, which must parse. */
export class Lineage {
  private readonly outlines = new Map<string, Outline>();

  /** Notes that an edit has led from one version to another. */
  note(from: string, to: string, moves: Moves): void {
    const before = this.outlines.get(from) ?? outlineOf(parseChart(from), () => Symbol());
    const after = outlineOf(parseChart(to), () => Symbol());
    inherit(after, before, moves);
    this.keep(from, before);
    this.keep(to, after);
  }

  /** Between versions that no noted edits join, such as an opened file, it goes by the names. */
  between(from: string, to: string): Moves {
    const [before, after] = [this.outlines.get(from), this.outlines.get(to)];
    return before && after && before.id === after.id
      ? movesById(before, after)
      : movesBetween(parseChart(from), parseChart(to));
  }

  private keep(text: string, outline: Outline): void {
    this.outlines.delete(text);
    this.outlines.set(text, outline);
    const [oldest = text] = this.outlines.keys();
    if (this.outlines.size > MOST_VERSIONS) this.outlines.delete(oldest);
  }
}
