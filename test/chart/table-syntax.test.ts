import { createFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { describe, expect, it } from 'vitest';
import { problemsOf } from './support.js';

const sectionOf = (line) => parseTable(`[a]\n${line}`).states.a;

describe('a line', () => {
  it.each([
    ['enter ＝ Walk，Talk', 'enter = Walk, Talk'],
    ['Seen －＞ b', 'Seen -> b'],
    ['Seen → b', 'Seen > b'],
    ['Seen > b ＃ why', 'Seen > b'],
    ['Seen > b ； why', 'Seen > b'],
    ['after \t 4   if  Seen > b', 'after 4 if Seen > b'],
    ['color=#3c9 # why', 'color = #3c9'],
    ['enter = Walk, , Talk,', 'enter = Walk,Talk'],
  ])('%j means the same as %j', (line, plain) => {
    expect(sectionOf(line)).toEqual(sectionOf(plain));
  });

  it.each([
    ['after 12 > b', { after: 12 }],
    ['after 0.25 > b', { after: 0.25 }],
    ['after .25 > b', { after: 0.25 }],
    ['after 25e-2 > b', { after: 0.25 }],
    ['x < -1 > b', { when: 'x < -1' }],
    ['on low-hp > b', { event: 'low-hp' }],
    ['weapon or shield > b', { when: 'weapon or shield' }],
  ])('%j is the rule %j', (line, rule) => {
    expect(sectionOf(line).rules).toEqual([{ ...rule, to: 'b' }]);
  });

  it.each([
    { line: 'colors = red', suggestion: 'color' },
    { line: 'mycolor = red', suggestion: 'color' },
    { line: 'inital = a', suggestion: 'initial' },
  ])('$line has an unknown key', ({ line, suggestion }) => {
    expect(problemsOf(sectionOf, line)).toMatchObject([{ line: 2, suggestion }]);
  });
});

describe('a heading', () => {
  it('may have spaces inside its brackets', () => {
    expect(parseTable('[ a ]').states).toEqual({ a: {} });
  });

  it.each(['[b', '[b] c', '[[b]', '[ ]'])('%j is refused', (line) => {
    expect(problemsOf(sectionOf, line)).toMatchObject([
      { line: 2, message: expect.stringContaining('heading') },
    ]);
  });
});

it.each([
  '体力 ＜ 1 ＞ 休息',
  '看见 ＆＆ ！累 ＞ 休息',
  '（累 ｜｜ 体力 ！＝ ２．５） ＞ 休息 ／／ 注释',
  'after １ ＞ 休息',
])('reads the full-width signs of %s', (line) => {
  const fsm = createFSM();
  const inputs = { 体力: () => 0, 看见: () => true, 累: () => false };
  loadChart(fsm, parseTable(`initial = 巡逻（一）\n[巡逻（一）]\n[休息]\n［＊］\n${line}`), {
    inputs,
  });

  fsm.update();

  expect([fsm.previous, fsm.state]).toEqual(['巡逻（一）', '休息']);
});
