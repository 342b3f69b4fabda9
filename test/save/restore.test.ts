import { createFSM } from 'enum-fsm';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { fails, recorded, thrownBy } from '../recorder.js';

describe('a restore', () => {
  it('passes on what a getter of the snapshot throws', () => {
    const fsm = createFSM({ initial: 'a' });
    const snapshot = Object.defineProperty(save(fsm), 'dt', { get: fails('unreadable') });

    const error = thrownBy(() => restore(fsm, snapshot));

    expect(error).toStrictEqual(new Error('unreadable'));
  });

  it('tells no listener under the option silent', () => {
    const { fsm, listen, log } = recorded();
    const snapshot = save(fsm.start());
    fsm.go('b');
    listen(fsm);
    log();

    restore(fsm, snapshot, { silent: true });

    expect(log()).toBe('');
    expect(fsm.state).toBe('a');
  });
});
