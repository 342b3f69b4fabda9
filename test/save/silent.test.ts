import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { describe, expect, it } from 'vitest';
import { recorded, started } from '../recorder.js';

describe('a silent restore', () => {
  it('tells no listener of the machine or its children', () => {
    const { fsm, log, listen } = recorded();
    const inner = createFSM({ initial: 'x' });
    nest(fsm, 'a', inner);
    const snapshot = save(fsm.start());
    fsm.go('b');
    log();
    [fsm, inner].forEach(listen);

    restore(fsm, snapshot, { silent: true });

    expect(inner.running).toBe(true);
    expect(log()).toBe('');
  });

  it('is followed by stores', () => {
    const { fsm } = started();
    const snapshot = save(fsm);
    fsm.go('b');
    const values = [];
    toStore(fsm).subscribe(({ state }) => values.push(state));

    restore(fsm, snapshot, { silent: true });

    expect(values).toEqual(['b', 'a']);
  });

  it('still runs hooks with enter, and tells of the changes that those make', () => {
    const { fsm, log, listen } = started();
    const snapshot = save(fsm);
    fsm.on('a', ({ go }) => go('b'));
    listen(fsm);

    restore(fsm, snapshot, { silent: true, enter: true });

    expect(log()).toBe('-a +a -a +b a>b');
  });
});
