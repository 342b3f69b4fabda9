import { parseChart, parseTable } from 'enum-fsm/chart';
import { expect, it } from 'vitest';
import { problemsOf } from './support.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16le = (text) => Buffer.from(text, 'utf16le');
const utf16be = (text) => utf16le(text).swap16();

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
])('names line $line, where a wrong encoding first shows', ({ line, source }) => {
  expect(problemsOf(parseTable, source)).toMatchObject([
    { line, message: expect.stringContaining('encoding') },
  ]);
});

it('knows binary data that has no zero byte', () => {
  const bytes = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x01, 0x02);

  expect(problemsOf(parseTable, bytes)[0].message).toContain('binary');
});

it('names UTF-32 that is big-endian', () => {
  const bytes = Uint8Array.from([...Buffer.from('[a]')].flatMap((byte) => [0, 0, 0, byte]));

  expect(problemsOf(parseTable, bytes)[0].message).toContain('UTF-32');
});

it.each([
  [null, 'null'],
  [7, 'number'],
])('says that %j is no file', (source, kind) => {
  expect(problemsOf(parseTable, source)[0].message).toContain(kind);
});
