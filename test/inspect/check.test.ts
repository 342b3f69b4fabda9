import { defineFSM } from 'enum-fsm';
import { check } from 'enum-fsm/inspect';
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
