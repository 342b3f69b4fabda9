import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { expectMisuse } from '../recorder.js';

describe('an FSM that is the child of two parents', () => {
  function shared() {
    const child = createFSM({ initial: 'x' });
    const first = createFSM({ initial: 'a' });
    const second = createFSM({ initial: 'b' });
    nest(first, 'a', child);
    nest(second, 'b', child);
    return { child, first, second };
  }

  it('is left alone by a restore of the one that it does not run in', () => {
    const { child, first, second } = shared();
    const idle = save(first);
    second.update(2);

    restore(first, idle);

    expect(child).toMatchObject({ running: true, time: 2 });
  });

  it('stays nested in the one when the other is cleared', () => {
    const { child, first, second } = shared();
    first.start().stop();
    second.start().stop();

    first.clear();
    restore(first, save(createFSM({ initial: 'a' })));

    expectMisuse(() => child.start(), 'invalid-nesting', 'is nested');
  });

  it('keeps the root that it runs under when the other is nested', () => {
    const { child, first, second } = shared();
    second.start();

    nest(createFSM({ initial: 'top' }), 'top', first);
    second.update(2);

    expect(child.time).toBe(2);
  });
});
