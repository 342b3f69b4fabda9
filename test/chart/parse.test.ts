import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { createFSM, defineFSM } from 'enum-fsm';
import { ChartError, loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { describe as describeMachine } from 'enum-fsm/inspect';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { thrownBy } from '../recorder.js';

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const GUARD = file('examples/guards/guard.txt').toString();
const STUDENT = file('examples/student/student.json').toString();
const TRIGGERS = [
  'NoHealth',
  'SawTarget',
  'CompletePatrol',
  'ReachTarget',
  'LoseTarget',
  'KilledTarget',
  'WithoutAttackRange',
];

function guardFrom(source, options) {
  const guard = defineFSM({ states: ['Idle', 'Patrolling', 'Pursuit', 'Attacking', 'Dead'] });
  loadChart(guard, parseTable(source, options), {
    inputs: Object.fromEntries(TRIGGERS.map((name) => [name, () => false])),
  });
  return describeMachine(guard).edges.map(({ from, label, to }) => [from, label.toLowerCase(), to]);
}

const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVED_AS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a string with a BOM': (text) => `\uFEFF${text}`,
  'UTF-8 with a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'an ArrayBuffer': (text) => new TextEncoder().encode(text).buffer,
  'UTF-16 LE with a BOM': (text) => utf16(`\uFEFF${text}`),
  'UTF-16 BE with a BOM': (text) => utf16(`\uFEFF${text}`).swap16(),
  'stray spaces': (text) => text.replaceAll('\n', ' \t\u00A0\n\u3000 '),
};

describe('files as people save them', () => {
  it.each(Object.entries(SAVED_AS))('%s gives the same chart', (_, save) => {
    expect(parseTable(save(GUARD))).toEqual(parseTable(GUARD));
    expect(parseChart(save(STUDENT))).toEqual(JSON.parse(STUDENT));
  });

  it.each([
    ['Notepad', file('test/fixtures/tables/guard-notepad.txt')],
    ['class names', file('test/fixtures/tables/guard-class-names.txt')],
    [
      'full-width marks',
      GUARD.replaceAll('>', ' ＞ ').replace('[Idle]', '【Idle】').replace('[Dead]', '［ Dead ］'),
    ],
    ['capitals', GUARD.toUpperCase()],
    ['comments', `; top\n${GUARD.replaceAll('\n', ' # a > b\n// [c]\n')}\n\x1A`],
  ])('a table with %s gives the same machine', (_, source) => {
    expect(guardFrom(source)).toEqual(guardFrom(GUARD));
    expect(guardFrom(source)).toHaveLength(11);
  });

  it.each(
    [
      ['', 'the file is empty'],
      [Buffer.from('\uFEFF \r\n'), 'the file is empty'],
      [undefined, 'expected the text or the bytes'],
      [' '.repeat(4 * 1024 * 1024 + 1), 'limit of 4 MB'],
      [new Uint8Array(50_000_000), 'limit of 4 MB'],
    ].map(([source, message]) => [message, source]),
  )('says "%s"', (message, source) => {
    for (const parse of [parseTable, parseChart])
      expect(() => parse(source, { file: 'x' })).toThrow(message);
  });
});

describe('a table', () => {
  it('is the JSON form, as plain data', () => {
    expect(
      parseTable(
        'Initial = A\n[A]\ncolor = #3c9 # green\nupdate = X, Y\nupdate = Z\na && b > 2 > B\nc>=1->B\nafter .5 > B\non e if c > B\n[B]',
      ),
    ).toStrictEqual({
      version: 1,
      initial: 'A',
      states: {
        A: {
          color: '#3c9',
          update: ['X', 'Y', 'Z'],
          rules: [
            { when: 'a && b > 2', to: 'B' },
            { when: 'c>=1', to: 'B' },
            { after: 0.5, to: 'B' },
            { event: 'e', to: 'B', if: 'c' },
          ],
        },
        B: {},
      },
    });
  });

  it('reports the missing ">", and once that is mended both typos', () => {
    const typos = file('test/fixtures/tables/guard-typos.txt').toString();
    expect(thrownBy(() => guardFrom(typos, { file: 'guard.txt' })).message).toBe(
      'guard.txt:17: "KilledTarget Default" has no ">". Write Trigger>Target.',
    );
    expect(
      thrownBy(() =>
        guardFrom(typos.replace('Target Default', 'Target>Default'), { file: 'guard.txt' }),
      ).message,
    ).toBe(
      'guard.txt:8: unknown state "Idel". Did you mean "Idle"?\nguard.txt:12: unknown input "RaechTarget". Did you mean "ReachTarget"?',
    );
  });

  it('reports every faulty line at once', () => {
    const faults = [
      ['x>y', 'before the first'],
      ['initial =', 'names no state'],
      ['initial = a'],
      ['initial = a', 'repeated'],
      ['[a]'],
      ['initial = a', 'belongs above'],
      ['updat = X', 'Did you mean "update"?'],
      ['color = red;}'],
      ['color = blue', 'repeated'],
      ['> b', 'no trigger'],
      ['x >', 'no target'],
      ['x >= 2', 'no target'],
      ['after 1,5 > b', 'no delay'],
      ['after 1e999 > b', 'finite'],
      ['[a]', 'began on line 5'],
      ['[b', 'no heading'],
      ['[]', 'no heading'],
      ['[c]'],
      ['color = <b>', 'hex colour'],
    ];
    const { problems } = thrownBy(() => parseTable(faults.map(([line]) => line).join('\n')));
    expect(problems).toMatchObject(
      faults.flatMap(([, message], index) =>
        message ? [{ line: index + 1, message: expect.stringContaining(message) }] : [],
      ),
    );
    expect(() => parseTable('# only a comment')).toThrow('there are no states');
  });
});

describe('a JSON chart', () => {
  const nested = (depth) => ({
    a: depth
      ? { children: [{ initial: 'a', states: nested(depth - 1) }] }
      : { rules: [{ switch: 'time', cases: { 1: 'a' } }] },
  });

  it.each(
    [
      [
        '{\n"version": 1,\n}',
        'chart:3: invalid JSON: expected a key in double quotes, but found "}". Remove the comma',
      ],
      ['{ // note\n}', 'JSON has no comments'],
      ['{ “version”: 1 }', 'straight double quotes'],
      ['{"version": 1, "states": {"a": {', 'found the end of the file'],
      ['{"version\n": 1}', 'not closed'],
      ['{} {}', 'expected the end of the file'],
      ['{"version": 2, "states": {"a": {}}}', '"version" must be 1'],
      ['{"version": 1, "states": {"a": {},\n"a": {}}}', 'chart:2: key "a" is repeated'],
      ['{"Version": 1, "states": {"a": {}}}', 'unknown key "Version". Did you mean "version"?'],
      [
        '{"version": 1, "states": {"a": {"rules": [{"wehn": "x", "to": "a"}]}}}',
        'Did you mean "when"?',
      ],
      ['['.repeat(1_000_000), 'limit of 32 levels'],
      [JSON.stringify({ version: 1, states: nested(33) }), 'limit of 32 levels'],
    ].map(([text, message]) => [message, text]),
  )('says: %s', (message, text) => {
    expect(() => parseChart(text)).toThrow(message);
  });

  it('may nest 32 machines, and not itself', () => {
    const fsm = createFSM({ initial: 'a' });
    loadChart(fsm, parseChart(JSON.stringify({ version: 1, states: nested(32) })));
    const states = { a: { children: [{ initial: 'a' }] } };
    states.a.children[0].states = states;
    expect(() => loadChart(fsm, { version: 1, states })).toThrow('limit of 32 levels');
  });
});

describe('whatever they are given', () => {
  const FULL = {
    $schema: 'x',
    layout: {},
    version: 1,
    initial: 'a',
    states: {
      '*': { color: 'red', rules: [{ after: 1, to: 'a', if: 'x', reenter: true, label: 'l' }] },
      a: {
        enter: ['x'],
        update: [],
        exit: [],
        rules: [
          { when: 'x', to: 'a', else: 'a' },
          { switch: 'x', cases: { 1: 'a' } },
          { event: 'e', to: 'a' },
        ],
        children: [
          { initial: 'b', final: ['b'], exits: { b: 'a' }, history: true, states: { b: {} } },
          { entry: [{ when: 'x', to: 'b' }], states: { b: {} } },
        ],
      },
    },
  };
  const parts = {
    inputs: { x: () => 1, ...Object.fromEntries(TRIGGERS.map((name) => [name, () => true])) },
    actions: { x() {} },
  };

  function outcome(action) {
    try {
      action();
      return 'chart';
    } catch (error) {
      if (!(error instanceof ChartError) || !error.problems.length) throw error;
      return 'error';
    }
  }

  it('the schema and the loader agree', () => {
    const validate = new Ajv({ strict: false }).compile(JSON.parse(file('chart.schema.json')));
    const objectsOf = (value) =>
      value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(objectsOf)] : [];
    const keys = [...new Set(objectsOf(FULL).flatMap(Object.keys)), 'stray'];
    const junk = [
      undefined,
      null,
      true,
      1,
      -1,
      'a',
      '#12',
      '#1234',
      [],
      ['a'],
      [{}],
      {},
      { a: 'a' },
      { a: {} },
    ];
    const verdicts = new Set();
    objectsOf(FULL).forEach((_, index) => {
      for (const key of keys) {
        for (const value of junk) {
          const copy = structuredClone(FULL);
          objectsOf(copy)[index][key] = value;
          const text = JSON.stringify(copy);
          const verdict = outcome(() => parseChart(text));
          if (verdict !== (validate(JSON.parse(text)) ? 'chart' : 'error'))
            throw new Error(`Only the loader says "${verdict}" to ${text}`);
          verdicts.add(verdict);
        }
      }
    });
    expect(verdicts.size).toBe(2);
    for (const path of ['student/student', 'tanks/chaser', 'tanks/scanner'])
      expect(validate(JSON.parse(file(`examples/${path}.json`)))).toBe(true);
  });

  it('the parsers and expressions give a chart or a ChartError', () => {
    const pieces = fc.constantFrom(
      ...'[]>"{}:,\\\n\0*#=!()-.e1 x'.split(''),
      '&&',
      '||',
      '<=',
      'min(',
      'after ',
      'on ',
      ' if ',
      '__proto__',
      'constructor',
      'Default',
      '\uD800',
      'null',
    );
    const noise = fc.array(pieces, { maxLength: 6 }).map((list) => list.join(''));
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), noise), { maxLength: 2 });
    const damage = (text, list) =>
      list.reduce(
        (it, [at, cut, put]) =>
          it.slice(0, at % it.length) + put + it.slice((at % it.length) + cut),
        text,
      );
    const counts = { chart: 0, error: 0 };
    fc.assert(
      fc.property(edits, noise, fc.uint8Array(), (list, when, bytes) => {
        const charts = [
          () => parseTable(damage(GUARD, list)),
          () => parseChart(damage(JSON.stringify(FULL), list)),
          () => parseTable(bytes),
          () => parseChart(bytes),
          () => ({ version: 1, states: { a: { rules: [{ when, to: 'a' }] } } }),
        ];
        for (const make of charts) counts[outcome(() => loadChart(defineFSM(), make(), parts))]++;
      }),
      { seed: 1, numRuns: 3000 },
    );
    expect(Math.min(counts.chart, counts.error)).toBeGreaterThan(1000);
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});
