import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { describe, expect, it } from 'vitest';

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
