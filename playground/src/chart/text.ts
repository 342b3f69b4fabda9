import { ChartError, parseChart, parseTable, type Chart, type ChartProblem } from 'enum-fsm/chart';
import stringify from 'json-stringify-pretty-compact';
import { stateNames } from './path';

export function chartText({ version, initial, states }: Chart): string {
  return `${stringify({ version, initial, states }, { maxLength: 40 })}\n`;
}

/** Runs something that reads or loads a chart, and gives what was wrong with it. */
export function problemsOf(attempt: () => void): readonly ChartProblem[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (error instanceof ChartError) return error.problems;
    throw error;
  }
}

/** No scene names a state to start in, so the chart has to. */
export function requireInitial(chart: Chart): void {
  if (chart.initial !== undefined) return;
  const message = '"initial" is missing. Name the state to start in.';
  throw new ChartError([{ message, line: 1, path: '', file: undefined, suggestion: undefined }]);
}

/** Tables often begin with a dead end, so the first state with a way out is the better guess. */
export function guessInitial(chart: Chart): string | undefined {
  const names = stateNames(chart);
  return names.find((name) => chart.states[name]?.rules?.length) ?? names[0];
}

/** Reads a chart or a table. Throws a `ChartError`. */
export function parseFile(file: string, bytes: Uint8Array): Chart {
  const isJson =
    /\.json$/i.test(file) ||
    new TextDecoder().decode(bytes.subarray(0, 256)).trim().startsWith('{');
  return (isJson ? parseChart : parseTable)(bytes, { file });
}
