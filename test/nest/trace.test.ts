import { createFSM, defineFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { hydrate, restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { recorded, visits } from '../recorder.js';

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

describe('a trace', () => {
  it('follows a child that is nested after it began', () => {
    const { fsm, child } = recorded();
    const { entries } = trace(fsm);

    nest(fsm, 'a', child('x'));
    fsm.start();

    expect(entries.at(-1)).toMatchObject({ path: ['a'], to: 'x' });
  });
});
