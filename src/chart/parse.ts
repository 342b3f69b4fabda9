import { optionsOf } from '../seam/index.js';
import { decode } from './decode.js';
import type { Chart, ChartSource, ParseOptions } from './format.js';
import { readJson } from './json.js';
import { Lines, Report } from './problems.js';
import { checkShape } from './shape.js';
import { contentOfTable, readTable } from './table.js';

/** Kept beside the charts, so that they stay plain data and a load can still name lines. */
const linesByChart = new WeakMap<object, Lines>();

export function linesOf(chart: Chart): Lines {
  return linesByChart.get(chart) ?? new Lines();
}

/** Reads a text table: `[State]` headings with `Trigger>Target` lines. Throws a `ChartError`. */
export function parseTable(source: ChartSource, options: ParseOptions = {}): Chart {
  return parse(source, options, readTable, contentOfTable);
}

/** Reads a chart in JSON. Throws a `ChartError`. */
export function parseChart(source: ChartSource, options: ParseOptions = {}): Chart {
  return parse(source, options, readJson);
}

function parse(
  source: ChartSource,
  options: ParseOptions,
  read: (text: string, report: Report) => unknown,
  contentOf?: (text: string) => string[],
): Chart {
  const report = new Report(new Lines(optionsOf(undefined, options).file));
  const chart = read(decode(source, report, contentOf), report);
  checkShape(chart, report);
  linesByChart.set(chart, report.lines);
  return chart;
}
