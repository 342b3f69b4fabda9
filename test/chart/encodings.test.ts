import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { parseChart, parseTable } from 'enum-fsm/chart';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { problemsOf } from './support.js';

const TABLE = '[a]\ntime > b\n[b]';
const CHART = { version: 1, states: { a: { rules: [{ when: 'time', to: 'b' }] }, b: {} } };
const unreadableAt = (line) => [
  { line, message: expect.stringContaining('Save the file as UTF-8') },
];

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16le = (text) => Buffer.from(text, 'utf16le');
const utf16be = (text) => utf16le(text).swap16();
const utf32le = (text) => Buffer.from(Uint32Array.from(text, (mark) => mark.codePointAt(0)).buffer);

it.each(Object.entries({ utf16le, utf16be }))(
  'knows %s by its mark, where no character is ASCII',
  (_, encode) => {
    expect(parseTable(encode('\uFEFF【待机】')).states).toEqual({ 待机: {} });
  },
);

it('counts CRLF as one line end', () => {
  expect(problemsOf(parseTable, '[a]\r\n\r\nnonsense')).toMatchObject([{ line: 3 }]);
});

it('drops every byte-order mark before a JSON chart, and none inside it', () => {
  const chart = { version: 1, states: { 'a\uFEFFb': {} } };

  expect(parseChart(`\uFEFF\uFEFF${JSON.stringify(chart)}`)).toEqual(chart);
  expect(parseChart(JSON.stringify(chart))).toEqual(chart);
});

it.each([
  { line: 1, source: latin1('[café]\n[b]') },
  { line: 2, source: latin1('[a]\n\tenter = Café') },
  { line: 2, source: Buffer.concat([Buffer.from('[é]\n'), latin1('[è]')]) },
  { line: 1, source: '\0[\0a\0]\0\n' },
  { line: 2, source: '[a]\n[\0b]\n[c]\n' },
  { line: 2, source: Buffer.from('[a]\n[\uFFFD]') },
])('names line $line, where a wrong encoding first shows', ({ line, source }) => {
  expect(problemsOf(parseTable, source)).toMatchObject(unreadableAt(line));
  expect(problemsOf(parseChart, source)).toMatchObject(unreadableAt(line));
});

it.each([
  { kind: 'UTF-16 LE without a mark', file: utf16le(TABLE) },
  { kind: 'UTF-16 BE without a mark', file: utf16be(TABLE) },
  { kind: 'UTF-32 LE', file: utf32le(`\uFEFF${TABLE}`) },
  { kind: 'UTF-32 BE', file: utf32le(`\uFEFF${TABLE}`).swap32() },
  { kind: 'a PNG', file: latin1('\x89PNG\r\n\x1A\n\0\0\0\rIHDR') },
  { kind: 'a video', file: latin1('\0\0\0\x18ftypmp42\0\0\0\0') },
  { kind: 'an archive', file: gzipSync(TABLE) },
])('asks for UTF-8 in place of $kind', ({ file }) => {
  expect(problemsOf(parseTable, file)).toMatchObject(unreadableAt(1));
  expect(problemsOf(parseChart, file)).toMatchObject(unreadableAt(1));
});

it('takes any character in a comment, beside names that are not ASCII', () => {
  expect(parseTable(Buffer.from('[待机] # \0 \uFFFD')).states).toEqual({ 待机: {} });
});

describe.each([
  { encoding: 'GBK', word: '\xD1\xB2\xC2\xDF' },
  { encoding: 'Shift-JIS that ends in a backslash', word: '\x91\x7B\x8D\xF5\x95\x5C' },
  { encoding: 'Latin-1', word: 'caf\xE9' },
])('a table in $encoding', ({ word }) => {
  const commented = latin1(`# ${word}\r\n[a] // ${word}\r\ntime > b ;${word}\r\n[b]`);

  it('loads with such text in its comments', () => {
    expect(parseTable(commented)).toEqual(CHART);
  });

  it('loads from a string that was decoded as UTF-8', () => {
    expect(parseTable(commented.toString())).toEqual(CHART);
  });

  it('is refused at the line with such text in a name', () => {
    const table = latin1(`# ${word}\n[a]\n[${word}]`);

    expect(problemsOf(parseTable, table)).toMatchObject(unreadableAt(3));
  });
});

it('asks for UTF-8 if the bytes of a GBK comment read as a line end', () => {
  const table = latin1(`# \xC2\x85\xC2\xDF\n${TABLE}`);

  expect(problemsOf(parseTable, table)).toMatchObject(unreadableAt(2));
});

it('reads bytes from another realm', () => {
  const buffer = runInNewContext('Uint8Array.from(codes).buffer', { codes: latin1(TABLE) });

  expect(parseTable(buffer)).toEqual(CHART);
});

describe('a host', () => {
  afterEach(() => vi.unstubAllGlobals());

  class Utf8Decoder extends TextDecoder {
    constructor(encoding) {
      if (encoding !== 'utf-8') throw new RangeError(`Unknown encoding: ${encoding}`);
      super();
    }
  }

  it('without TextDecoder reads strings', () => {
    vi.stubGlobal('TextDecoder', undefined);

    expect(parseTable(TABLE)).toEqual(CHART);
    expect(parseChart(JSON.stringify(CHART))).toEqual(CHART);
  });

  it('without TextDecoder asks for a string in place of bytes', () => {
    vi.stubGlobal('TextDecoder', undefined);

    expect(() => parseTable(latin1(TABLE))).toThrow('this host lacks. Pass a string instead.');
  });

  it('whose TextDecoder has only UTF-8 reads that, and says that it lacks UTF-16', () => {
    vi.stubGlobal('TextDecoder', Utf8Decoder);

    expect(parseTable(latin1(TABLE))).toEqual(CHART);
    expect(problemsOf(parseTable, utf16le(`\uFEFF${TABLE}`))).toMatchObject([
      { message: expect.stringContaining("UTF-16, which this host's TextDecoder lacks") },
    ]);
  });
});

it.each([
  [null, 'null'],
  [7, 'number'],
])('says that %j is no file', (source, kind) => {
  expect(problemsOf(parseTable, source)[0].message).toContain(kind);
});
