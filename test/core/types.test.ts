// The type rules for every kind of state, and the wording of errors. The rest is in test-d.
import { describe, expect, it } from 'vitest';
import { compile, errorsOf } from '../compiler.js';

const KINDS = {
  'a string union': "type State = 'Idle' | 'Run' | 'Hurt' | 'Dead';",
  'a string enum': "enum State { Idle = 'i', Run = 'r', Hurt = 'h', Dead = 'd' }",
  'a numeric enum': 'enum State { Idle, Run, Hurt, Dead }',
  'a const enum': 'const enum State { Idle, Run, Hurt, Dead }',
};

const SETUP = `
import { createFSM, type Machine } from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
type Types = { data: { [$Hurt]: { damage: number } }; events: { jump: void; hit: { damage: number } } };
const open = createFSM<State, Types>();
const fsm = open.allow({ [$Idle]: [$Run, $Hurt], [$Run]: [$Idle, $Hurt, $Dead], [$Hurt]: [$Idle], [$Dead]: [] });`;

/** Each line that must compile, beside its twin that must not. */
const TWINS = [
  ['fsm.go($Run);', 'fsm.go($Stray);'],
  ['fsm.is($Idle, $Run);', 'fsm.is($Idle, $Stray);'],
  ['fsm.on([$Idle, $Run], {});', 'fsm.on([$Idle, $Stray], {});'],
  ['fsm.on($Idle, { enter() {} });', 'fsm.on($Idle, { entre() {} });'],
  ['fsm.go($Hurt, { damage: 1 });', 'fsm.go($Hurt);'],
  ['fsm.reenter($Idle);', 'fsm.reenter($Idle, { damage: 1 });'],
  ['fsm.start().start($Hurt, { damage: 1 });', 'fsm.start($Hurt);'],
  ['fsm.on($Hurt, ({ data }) => data.damage);', 'fsm.on($Idle, ({ data }) => data.damage);'],
  ['createFSM<State, Types>({ initial: $Idle });', 'createFSM<State, Types>({ initial: $Hurt });'],
  ['fsm.on($Run, ({ go }) => go($Dead));', 'fsm.on($Idle, ({ go }) => go($Dead));'],
  ['open.on($Dead, ({ go }) => go($Idle));', 'fsm.on($Dead, ({ go }) => go($Idle));'],
  [
    'fsm.on([$Run, $Hurt], ({ go }) => go($Idle));',
    'fsm.on([$Run, $Hurt], ({ go }) => go($Dead));',
  ],
  ['fsm.on($Idle, ({ go }) => go($Hurt, { damage: 1 }));', 'fsm.on($Idle, ({ go }) => go($Hurt));'],
  [
    'open.allow({ [$Idle]: [], [$Run]: [], [$Hurt]: [], [$Dead]: [] });',
    'open.allow({ [$Idle]: [], [$Run]: [], [$Hurt]: [] });',
  ],
  [
    'open.allow({ [$Idle]: [$Idle], [$Run]: [], [$Hurt]: [], [$Dead]: [] });',
    'open.allow({ [$Idle]: [$Stray], [$Run]: [], [$Hurt]: [], [$Dead]: [] });',
  ],
  [
    'open.allow({ [$Dead]: [], [$Run]: [], [$Hurt]: [], [$Idle]: [] });',
    'open.allow({ [$Idle]: [], [$Run]: [], [$Hurt]: [], [$Dead]: [], extra: [] });',
  ],
  ['fsm satisfies Machine<State>;', "fsm satisfies Machine<'other'>;"],
  [
    'const me = createFSM<State>().on($Idle, () => me.go($Run));',
    'const it = createFSM<State>().on($Idle, () => it.go($Stray));',
  ],
  [
    'rules(fsm).when([$Run, $Dead], () => true, $Dead);',
    'rules(fsm).when([$Run, $Idle], () => true, $Dead);',
  ],
  ["rules(fsm).onEvent('*', 'hit', $Hurt);", "rules(fsm).onEvent('*', 'jump', $Hurt);"],
];

function spell(kind, text) {
  const isUnion = kind === 'a string union';
  return text
    .replaceAll('$Stray', isUnion ? "'Stray'" : kind === 'a string enum' ? "'i'" : '7')
    .replace(/\$(\w+)/g, isUnion ? "'$1'" : 'State.$1');
}

const errorsFor = (kind, lines) =>
  errorsOf(compile({ sample: spell(kind, [KINDS[kind], SETUP, ...lines].join('\n')) }));

it.each(Object.keys(KINDS))('accepts and rejects the right lines for %s', (kind) => {
  const rejected = new Set(errorsFor(kind, TWINS.flat()).map(({ line }) => line));
  expect([...rejected]).toEqual(TWINS.map(([, twin]) => spell(kind, twin)));
});

describe("the compiler's message", () => {
  const MISTAKES = [
    ["fsm.go('dsah');", `Argument of type '"dsah"' is not assignable`],
    ["fsm.start('dsah');", `Argument of type '"dsah"' is not assignable`],
    ["fsm.on('dsah', {});", `Argument of type '"dsah"' is not assignable`],
    ["fsm.on('Idle', { entre() {} });", "'entre' does not exist"],
    [
      "fsm.on('Idle', ({ go }) => go('Dead'));",
      `Argument of type '"Dead"' is not assignable to parameter of type '"Run" | "Hurt"'`,
    ],
    ["fsm.go('Hurt', {});", "Property 'damage' is missing"],
    ['open.allow({ Idle: [], Run: [], Hurt: [] });', "Property 'Dead' is missing"],
    ["send(fsm, 'jmup');", `Argument of type '"jmup"' is not assignable`],
    ["rules(fsm).when('Idle', () => true, 'dsah');", `Argument of type '"dsah"' is not assignable`],
  ];
  const errors = errorsFor(
    'a string union',
    MISTAKES.map(([line]) => line),
  );

  it.each(MISTAKES)('names the mistake in %s', (line, wording) => {
    const messages = errors.filter((error) => error.line === line).map(({ message }) => message);
    expect(messages).toEqual([expect.stringContaining(wording)]);
    expect(messages[0]).not.toMatch(/overload|Expected \d/);
  });
});
