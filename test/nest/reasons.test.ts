import { createFSM, defineFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { activePaths, childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, visits } from '../recorder.js';

function family(options = {}) {
  const fsm = createFSM({ initial: 'a' });
  const child = defineFSM({ initial: 'x' });
  nest(fsm, 'a', child, options);
  return { fsm, child };
}

describe('the trace of a tree', () => {
  it("names the child's state that made its parent exit", () => {
    const { fsm, child } = family({ exits: { done: 'b' } });
    const { entries } = trace(fsm.start());

    childOf(fsm, child).go('done');

    expect(entries.at(-1)).toMatchObject({ from: 'a', to: 'b', cause: 'exit', label: 'done' });
  });

  it('puts a restore down as the cause at each level', () => {
    const { fsm } = family();
    const { entries } = trace(fsm.start());

    restore(fsm, save(fsm));

    expect(entries).toMatchObject([
      { path: [], cause: 'restore' },
      { path: ['a'], cause: 'restore' },
    ]);
  });

  it('puts hydrate down as the cause', () => {
    const { fsm } = family();
    const { entries } = trace(fsm);

    hydrate(fsm, { state: 'a' });

    expect(entries[0]).toMatchObject({ to: 'a', cause: 'hydrate' });
  });

  it('says that a visit which jumps after its go is already leaving', () => {
    const { fsm } = family();
    const answers = [];
    fsm.on('a', {
      update(visit) {
        visit.go('b');
        answers.push(jump(visit, stateOf(fsm, 'c')));
      },
    });
    const { entries } = trace(fsm.start());

    fsm.update();

    expect(answers).toEqual([false]);
    expect(entries[0]).toMatchObject({ reason: 'the visit has ended, or is already leaving' });
  });

  it.each([{ asker: 'visit' }, { asker: 'machine' }])(
    "has a refusal of a $asker's jump into a child that was stopped",
    ({ asker }) => {
      const { fsm, child } = family();
      const all = visits(fsm);
      childOf(fsm.start(), child).stop();
      const { entries } = trace(fsm);

      const hasJumped = jump(asker === 'visit' ? all[0] : fsm, stateOf(child, 'y'));

      expect(hasJumped).toBe(false);
      expect(entries).toMatchObject([
        { kind: 'refused', reason: expect.stringMatching(/stopped|not active/) },
      ]);
    },
  );
});

describe('an exit to the state that the child is in', () => {
  it('enters that state again', () => {
    const { fsm, child } = family({ exits: { done: 'a' } });
    const enter = vi.fn();
    fsm.on('a', { enter }).start();

    childOf(fsm, child).go('done');

    expect(enter).toHaveBeenCalledTimes(2);
    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });
});

describe('a jump', () => {
  it('calls a stranger without a name "its machine"', () => {
    const { fsm } = family();
    const target = stateOf(defineFSM({ initial: 'z' }), 'z');

    expectMisuse(() => jump(fsm, target), 'invalid-nesting', 'as its machine is not in this tree');
  });

  it('lists the places that it cannot tell apart from the root down', () => {
    const { fsm, child } = family();
    const grandchild = defineFSM({ initial: 'idle' });
    const weapon = defineFSM({ initial: 'aim' });
    nest(child, 'x', grandchild);
    nest(grandchild, 'left', weapon);
    nest(grandchild, 'right', weapon);
    const all = visits(grandchild);
    fsm.start();

    expectMisuse(
      () => jump(all[0], stateOf(weapon, 'fire')),
      'invalid-nesting',
      'under "a/x/left" and "a/x/right"',
    );
  });

  it('takes a place below its source over a farther one beside it', () => {
    const { fsm, child } = family();
    const weapon = defineFSM({ initial: 'aim' });
    nest(fsm, 'b', weapon);
    nest(child, 'y', weapon);
    const all = visits(child);
    fsm.start();

    jump(all[0], stateOf(weapon, 'fire'));

    expect(activePaths(fsm)).toEqual([['a', 'y', 'fire']]);
  });

  it('by a timer, to where the child is already, is not tried again', () => {
    const { fsm, child } = family();
    rules(fsm).after('a', 1, stateOf(child, 'x'));
    fsm.update(1);
    childOf(fsm, child).go('y');

    fsm.update(1);

    expect(activePaths(fsm)).toEqual([['a', 'y']]);
  });

  it('by a timer, to a disabled state, is made once that is enabled', () => {
    const { fsm, child } = family();
    rules(fsm).after('a', 1, stateOf(child, 'y'));
    child.disable('y');
    fsm.update(1);
    child.enable('y');

    fsm.update(1);

    expect(activePaths(fsm)).toEqual([['a', 'y']]);
  });
});
