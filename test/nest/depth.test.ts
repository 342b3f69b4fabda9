import { defineFSM } from 'enum-fsm';
import { check, describe as describeMachine, explain } from 'enum-fsm/inspect';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { expect, it } from 'vitest';
import { thrownBy } from '../recorder.js';

function nestedBy(depth) {
  let inner = defineFSM({ initial: 'a' });
  rules(inner).onEvent('a', 'e', 'b');
  for (let level = 0; level < depth; level++) {
    const outer = defineFSM({ initial: 'a' });
    nest(outer, 'a', inner);
    inner = outer;
  }
  return inner;
}

it('runs, saves and inspects a tree of 500 levels', () => {
  const definition = nestedBy(500);
  const [machine, copy] = [definition.spawn(), definition.spawn()];

  machine.update();
  send(machine, 'e');
  restore(copy, save(machine));
  machine.stop();

  expect(activePaths(copy)[0].slice(499)).toEqual(['a', 'b']);
  expect(describeMachine(copy).states[0].active).toBe(true);
  expect(check(copy).findings).not.toEqual([]);
  expect(explain(copy, 'b')).toContain('already in "b"');
});

it('says so if the nesting overflows the call stack', () => {
  const machine = nestedBy(20_000).spawn();

  const error = thrownBy(() => machine.start());

  expect(error.code).toBe('invalid-nesting');
  expect(error.message).toMatch('nested too deeply');
});
