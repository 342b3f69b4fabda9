import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { push, stackOf } from 'enum-fsm/stack';
import { expect, it } from 'vitest';

it.each([false, true])(
  "holds a child's stack from its parent's exit hook, with history %s",
  (history) => {
    const [fsm, child] = [createFSM({ initial: 'a' }), createFSM({ initial: 'x' })];
    let snapshot;
    nest(fsm, 'a', child, { history });
    fsm.on('a', { exit: () => void (snapshot = save(fsm)) }).start();
    push(child, 'menu');
    fsm.go('b');

    restore(fsm, snapshot);

    expect(stackOf(child)).toEqual(['x', 'menu']);
  },
);

it('holds a whole stack from the exit hook of its bottom', () => {
  let snapshot;
  const fsm = createFSM({ initial: 'a' }).on('a', { exit: () => void (snapshot = save(fsm)) });
  for (const state of ['b', 'c']) push(fsm, state);
  fsm.stop();

  restore(fsm, snapshot);

  expect(stackOf(fsm)).toEqual(['a', 'b', 'c']);
});

it('starts a child whose entry function took the snapshot', () => {
  let snapshot;
  const fsm = createFSM({ initial: 'a' });
  nest(fsm, 'a', defineFSM({ initial: 'x' }), { entry: () => void (snapshot ??= save(fsm)) });
  fsm.start();

  restore(fsm, snapshot);
  fsm.update();

  expect(activePaths(fsm)).toEqual([['a', 'x']]);
});
