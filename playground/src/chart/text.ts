import { parseChart, parseTable, type Chart } from 'enum-fsm/chart';
import stringify from 'json-stringify-pretty-compact';
import { stateNames } from './path';
import { withoutLayout, type Pins } from './pins';
import { problemsOf } from './problems';

/** A file, as the editor takes it. */
export interface Reading {
  text: string;
  pins: Pins;
  /** With the file's own line numbers. `undefined` for JSON that does not have a chart's form. */
  chart: Chart | undefined;
  /** How the text differs from the file. */
  notes: string[];
}

/** In bytes. The library refuses a larger file, and says why. */
const LARGEST_FILE = 4 * 1024 * 1024;

const ENCODING_BY_MARK: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

export function chartText({ $schema, version, initial, ...rest }: Chart): string {
  return `${stringify({ $schema, version, initial, ...rest }, { maxLength: 40 })}\n`;
}

/** Tables often begin with a dead end, so the first state with a way out is the better guess. */
function guessInitial(chart: Chart): string | undefined {
  const names = stateNames(chart);
  return names.find((name) => chart.states[name]?.rules?.length) ?? names[0];
}

function decode(bytes: Uint8Array): string {
  const encoding = ENCODING_BY_MARK[bytes.subarray(0, 2).join()] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replaceAll(/\r\n?/g, '\n');
}

function hasComments(table: string): boolean {
  return /[#＃;；]|\/\//.test(table.replaceAll(/^\s*colou?r\s*=\s*#/gim, ''));
}

/** Faulty JSON can be mended in the editor. A file that cannot become JSON throws a `ChartError`. */
export function readFile(file: string, bytes: Uint8Array): Reading {
  const source = decode(bytes);
  // Text with a NUL is in another encoding, which no edit would mend.
  const isJson =
    source.trimStart().startsWith('{') && !source.includes('\0') && bytes.length <= LARGEST_FILE;
  const reading: Reading = { ...withoutLayout(isJson ? source : ''), chart: undefined, notes: [] };
  if (isJson) {
    problemsOf(() => (reading.chart = parseChart(bytes, { file })));
  } else {
    reading.chart = (/\.json$/i.test(file) ? parseChart : parseTable)(bytes, { file });
    reading.text = chartText(reading.chart);
    if (hasComments(source))
      reading.notes.push('It is JSON now, which has no comments. They are still in your file.');
  }
  const initial =
    reading.chart && reading.chart.initial === undefined && guessInitial(reading.chart);
  if (reading.chart && initial) {
    reading.text = withoutLayout(chartText({ ...reading.chart, initial })).text;
    reading.notes.push(`It names no initial state, so "${initial}" is set as that.`);
  }
  return reading;
}
