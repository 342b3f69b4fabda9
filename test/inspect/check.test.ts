import { defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { check, describe, explain, toMermaid, trace } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { expect, it } from 'vitest';

const deadRulesOf = (fsm) =>
  check(fsm)
    .findings.filter(({ kind }) => kind === 'dead-rule')
    .map(({ message }) => message);

it('finds the one shadowed rule among 500 events of a state', () => {
  const fsm = defineFSM({ initial: 'a' });
  for (let index = 0; index < 500; index++) rules(fsm).onEvent('a', `e${index}`, 'b');
  rules(fsm).onEvent('a', 'e250', 'c');

  const dead = deadRulesOf(fsm);

  expect(dead).toEqual([expect.stringContaining('from "a" to "c" (on e250) can never fire')]);
});

it('blames the timer that fires', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm).after('a', 3, 'b').after('a', 2, 'c').after('a', 1, 'd');

  const dead = deadRulesOf(fsm);

  const blame = expect.stringContaining('(after 1) always comes first');
  expect(dead).toEqual([blame, blame]);
});

it('lets a wildcard fire where an earlier one leaves the state out', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm)
    .onEvent({ except: ['a'] }, 'hit', 'b')
    .onEvent('*', 'hit', 'c');

  const dead = deadRulesOf(fsm);

  expect(dead).toEqual([]);
});

const ring = () => defineFSM({ initial: 'a' }).allow({ a: ['b'], b: ['c'], c: ['a'] });
const passes = () => true;

it('finds a precondition on an edge that allow lacks, also in a child and beside wildcards', () => {
  const child = ring();
  precondition(child, '*', 'c', passes);
  precondition(child, ['a', 'b'], 'c', passes);
  precondition(child, 'a', '*', passes);
  const parent = ring();
  nest(parent, 'b', child);

  const { findings } = check(parent);

  const message = 'The precondition from "a" to "c" can never run: allow() has no such edge.';
  expect(findings).toEqual([{ kind: 'dead-rule', path: ['b', 'a'], message }]);
});

it.each([
  ['a', 'b'],
  ['a', 'a'],
  ['*', 'c'],
  ['a', '*'],
  ['*', '*'],
])('accepts a precondition from %s to %s', (from, to) => {
  const fsm = ring();
  precondition(fsm, from, to, passes);

  expect(deadRulesOf(fsm)).toEqual([]);
});

it('accepts any precondition without allow', () => {
  const fsm = defineFSM({ initial: 'a' });
  precondition(fsm, 'a', 'c', passes);

  expect(deadRulesOf(fsm)).toEqual([]);
});

it('inspects a tree of 500 levels', () => {
  const levels = Array.from({ length: 500 }, () => defineFSM({ initial: 'a' }));
  for (const [depth, level] of levels.entries()) {
    rules(level).after('a', 1, 'b').after('b', 1, 'a');
    if (depth) nest(levels[depth - 1], 'a', level);
  }
  const [top, bottom] = [levels[0], levels.at(-1)];
  rules(bottom).onEvent('a', 'quit', stateOf(top, 'out'));
  const machine = top.spawn();
  const { entries } = trace(machine, { limit: 1000 });

  machine.start();

  expect(entries).toHaveLength(500);
  expect(JSON.stringify(describe(machine)).match(/"active":true/g)).toHaveLength(500);
  expect(check(machine).findings).toMatchObject([{ kind: 'dead-end', path: ['out'] }]);
  expect(toMermaid(machine).match(/{$/gm)).toHaveLength(499);
  expect(explain(machine, stateOf(bottom, 'b'))).toContain('after 1');
});
