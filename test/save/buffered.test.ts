import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { buffer } from 'enum-fsm/timing';
import { expect, it } from 'vitest';

/** Only a grandchild asks for the buffer, and it has stopped by the time of the snapshot. */
function make() {
  const [root, child, grandchild] = [createFSM, defineFSM, defineFSM].map((of) =>
    of({ initial: 'a' }),
  );
  buffer(grandchild, 'jump', 5);
  nest(child, 'a', grandchild);
  nest(root, 'a', child);
  rules(root).after('b', 1, 'c').onEvent('c', 'jump', 'jumping');
  return root;
}

function savedWithKeptEvent() {
  const original = make();
  send(original, 'jump');
  original.go('b');
  return save(original);
}

it('offers a restored event again that an inactive child had kept', () => {
  const copy = make();

  restore(copy, savedWithKeptEvent());
  copy.update(1);

  expect(copy.state).toBe('jumping');
});

it('drops a kept event if the machine has no buffer for it', () => {
  const original = createFSM({ initial: 'a' });
  buffer(original, 'jump', 5);
  send(original, 'jump');
  const copy = createFSM({ initial: 'a' });

  restore(copy, save(original));

  expect(save(copy).details).toBe(null);
});
