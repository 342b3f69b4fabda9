import {
  checkObject,
  graphOf,
  type Describable,
  type Public,
  type StateId,
  type Types,
} from '../seam/index.js';
import { applyChart } from './apply.js';
import type { Chart } from './format.js';
import { linesOf } from './parse.js';
import { Report } from './problems.js';
import { resolveChart } from './resolve.js';
import { checkShape } from './shape.js';
import { Vocabulary } from './vocabulary.js';

export type { Chart, ChartChild, ChartRule, ChartState } from './format.js';
export { matchName } from './names.js';
export { parseChart, parseTable } from './parse.js';
export { ChartError, type ChartProblem } from './problems.js';

/** What a chart's parts get: a visit to any of its machines, or as an exit action a departure. */
type Stay<T extends Types> = Public.Visit<StateId, Pick<T, keyof T & ('context' | 'events')>>;

/** Taken from a method, whose parameter is bivariant: a part may declare its machine's own visit. */
type Part<T extends Types, Result> = { call(visit: Stay<T>): Result }['call'];

/** The reusable pieces of code that a chart wires together by name. */
export interface Parts<T extends Types = Types> {
  /** What conditions and switches read. */
  inputs?: Readonly<Record<string, Part<T, boolean | number | string>>>;
  /** Hooks. As an exit action, one gets the departure, whose `go` does nothing. */
  actions?: Readonly<Record<string, Part<T, void> | Part<T, Promise<void>>>>;
}

/**
 * Wires a chart into a machine or definition, in place of any chart loaded before. Running machines
 * keep their state and time. A bad chart throws a `ChartError`, and nothing of it is applied.
 */
export function loadChart<S extends StateId, T extends Types>(
  fsm: Describable<S, T>,
  chart: Chart,
  parts: NoInfer<Parts<T>> = {},
): void {
  const graph = graphOf(fsm);
  const report = new Report(linesOf(chart));
  checkShape(chart, report);
  const resolved = resolveChart(
    chart,
    graph,
    new Vocabulary(graph, checkObject(graph, 'the argument for the parts', parts), report),
  );
  report.throwIfAny();
  applyChart(graph, resolved);
}
