import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { afterEach, describe, expect, it, vi } from 'vitest';

const TABLE = '[a]\ntime > b\n[b]';
const CHART = { version: 1, states: { a: { rules: [{ when: 'time', to: 'b' }] }, b: {} } };
const bytes = (text) => Buffer.from(text, 'latin1');

describe.each([
  { encoding: 'GBK', word: '\xD1\xB2\xC2\xDF' },
  { encoding: 'GBK that holds a UTF-8 line end', word: '\xC2\x85\xC2\xDF' },
  { encoding: 'Shift-JIS that ends in a backslash', word: '\x91\x7B\x8D\xF5\x95\x5C' },
  { encoding: 'Latin-1', word: 'caf\xE9' },
])('a table in $encoding', ({ word }) => {
  const commented = bytes(`# ${word}\r\n[a] // ${word}\r\ntime > b ;${word}\r\n[b]`);

  it('loads with such text in its comments', () => {
    expect(parseTable(commented)).toEqual(CHART);
  });

  it('loads from a string that was decoded as UTF-8', () => {
    expect(parseTable(commented.toString())).toEqual(CHART);
  });

  it('is refused at the line with such text in a name', () => {
    const table = bytes(`# ${word}\n[a]\n[${word}]`);

    expect(() => parseTable(table)).toThrow("chart:3: the file's encoding is neither");
  });
});

describe('bytes', () => {
  it('are refused where a GBK name is valid UTF-8 by chance', () => {
    const table = bytes('# \xD1\xB2\xC2\xDF\n[\xD7\xB4\xCC\xAC]');

    expect(() => parseTable(table)).toThrow("chart:2: the file's encoding is neither");
  });

  it.each([
    { kind: 'a PNG', file: bytes('\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06') },
    { kind: 'a video', file: bytes('\0\0\0\x18ftypmp42\0\0\0\0') },
    { kind: 'an archive', file: gzipSync(TABLE) },
  ])('of $kind are no text file', ({ file }) => {
    expect(() => parseTable(file)).toThrow('no text file');
    expect(() => parseChart(file)).toThrow('no text file');
  });

  it.each(['utf8', 'utf16le'])('in valid %s may hold U+FFFD', (encoding) => {
    const chart = { version: 1, states: { '\uFFFD': {} } };

    expect(parseTable(Buffer.from('[\uFFFD]', encoding))).toEqual(chart);
    expect(parseChart(Buffer.from(JSON.stringify(chart), encoding))).toEqual(chart);
  });

  it('may come from another realm', () => {
    const buffer = runInNewContext('Uint8Array.from(codes).buffer', { codes: bytes(TABLE) });

    expect(parseTable(buffer)).toEqual(CHART);
  });
});

describe('a host without TextDecoder', () => {
  afterEach(() => vi.unstubAllGlobals());

  it('reads strings', () => {
    vi.stubGlobal('TextDecoder', undefined);

    expect(parseTable(TABLE)).toEqual(CHART);
    expect(parseChart(JSON.stringify(CHART))).toEqual(CHART);
  });

  it('asks for a string in place of bytes', () => {
    vi.stubGlobal('TextDecoder', undefined);

    expect(() => parseTable(bytes(TABLE))).toThrow('this host lacks. Pass a string instead.');
  });
});

describe('a condition in the habits of another language', () => {
  const inputs = { Sees: () => true, Hears: () => true, armed: () => true, health: () => 1 };

  it.each([
    ['health = 0', 'Write "health == 0 > b".'],
    ['health =< 0', 'Write "health <= 0 > b".'],
    ['Sees && health = 0', 'Write == instead of "=".'],
    ['on hit if health = 0', 'Write == instead of "=".'],
    ['health === 0', 'Write == instead of "===".'],
    ['health is 0', 'Write == instead of "is".'],
    ['health <> 0', 'Write != instead of "<>".'],
    ['health => 0', 'Write >= instead of "=>".'],
    ['not Sees', 'Write ! instead of "not".'],
    ['armed && NOT(Sees)', 'Write ! instead of "NOT".'],
    ['Sees or Hears', 'Write || instead of "or".'],
    ['Sees | Hears', 'Write || instead of "|".'],
    ['Sees and Hears', 'Write && instead of "and".'],
    ['armed == true', 'no "true". Write the input alone'],
    ['armed != False', 'no "False". Write the input alone'],
  ])('%s is answered with: %s', (condition, remedy) => {
    const table = `[a]\n${condition} > b\n[b]`;

    expect(() => loadChart(defineFSM(), parseTable(table), { inputs })).toThrow(remedy);
  });

  it('may use inputs that really are named "true" or "not"', () => {
    const fsm = createFSM({ initial: 'a' });
    const table = parseTable('[a]\nnot == true > b\n[b]');
    loadChart(fsm, table, { inputs: { not: () => 1, true: () => 1 } });

    fsm.update(1);

    expect(fsm.state).toBe('b');
  });
});

describe('a JSON chart', () => {
  const withChild = (child) =>
    JSON.stringify({ version: 1, states: { a: { children: [{ ...child, states: { b: {} } }] } } });

  it('refuses a child with an empty entry and no initial', () => {
    expect(() => parseChart(withChild({ entry: [] }))).toThrow('has nowhere to start');
  });

  it('accepts an empty entry beside initial', () => {
    const text = withChild({ entry: [], initial: 'b' });

    expect(parseChart(text)).toEqual(JSON.parse(text));
  });

  it('keeps its layout, which the loader ignores', () => {
    const layout = { states: { gone: { x: 1 } }, zoom: null };
    const fsm = defineFSM();

    const chart = parseChart(JSON.stringify({ ...CHART, layout }));
    loadChart(fsm, chart);

    expect(chart.layout).toEqual(layout);
    expect(fsm.states).toEqual(['a', 'b']);
  });
});
