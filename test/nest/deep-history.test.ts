import { createFSM, defineFSM } from 'enum-fsm';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { bossTree } from './boss.js';

/** A boss that has been in `rage/combo/right` with the data 7, and is now in `menu`. */
function backFromRight(options) {
  const tree = bossTree(options);
  const { boss, blows, voice, log } = tree;
  jump(boss, stateOf(blows, 'right'), 7);
  jump(boss, stateOf(voice, 'pant'));
  boss.go('menu');
  log();
  return tree;
}

describe('deep history', () => {
  it.each([
    { children: 'definitions', make: defineFSM },
    { children: 'FSMs', make: createFSM },
  ])("brings back the children's children with their data, among $children", ({ make }) => {
    const blows = { entry: () => 'left' };
    const { boss, log, visitTo } = backFromRight({ make, moves: { history: 'deep' }, blows });

    boss.go('rage');

    expect(log()).toBe('-menu +rage +combo +right +roar');
    expect(visitTo('right').data).toBe(7);
  });

  it('goes further than history: true', () => {
    const { boss, log } = backFromRight({ moves: { history: true } });

    boss.go('rage');

    expect(log()).toBe('-menu +rage +combo +left +roar');
  });

  it("leaves a child's later changes to the options of its own children", () => {
    const { boss, moves, log } = backFromRight({ moves: { history: 'deep' } });
    boss.go('rage');
    jump(boss, stateOf(moves, 'slam'));
    log();

    jump(boss, stateOf(moves, 'combo'));

    expect(log()).toBe('-slam +combo +left');
  });

  it('does not come back to a final state further down', () => {
    const { boss, log } = backFromRight({
      moves: { history: 'deep' },
      blows: { final: ['right'] },
    });

    boss.go('rage');

    expect(log()).toBe('-menu +rage +combo +left +roar');
  });

  it('is passed over by a jump', () => {
    const { boss, moves, log } = backFromRight({ moves: { history: 'deep' } });

    jump(boss, stateOf(moves, 'combo'));

    expect(log()).toBe('-menu +rage +combo +left +roar');
  });

  it('is forgotten by a reset', () => {
    const { boss, paths } = backFromRight({ moves: { history: 'deep' } });

    boss.reset().go('rage');

    expect(paths()).toEqual(['rage/slam', 'rage/roar']);
  });
});

it.each([true, 'deep'])(
  'brings a child back to the bottom of its stack, with history: %s',
  (history) => {
    const define = () => {
      const [fsm, middle, child] = ['a', 'm', 'x'].map((initial) => createFSM({ initial }));
      nest(fsm, 'a', middle, { history: history === 'deep' && history });
      nest(middle, 'm', child, { history: history === true });
      return { fsm, child };
    };
    const [original, copy] = [define(), define()];
    original.fsm.start();
    original.child.go('walk', 7);
    push(original.child, 'stunned');
    original.fsm.go('b');
    restore(copy.fsm, save(original.fsm));

    for (const { fsm } of [original, copy]) fsm.go('a');

    expect([original, copy].map(({ child }) => child.dataIn('walk'))).toEqual([7, 7]);
  },
);
