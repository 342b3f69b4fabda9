import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { strategies } from 'enum-fsm/strategy';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, thrownBy } from '../recorder.js';

const started = (options = {}) => createFSM({ initial: 'a', ...options }).start();

function expectRefusal(fsm, snapshot, fault) {
  expect(thrownBy(() => restore(fsm, snapshot))).toMatchObject({
    code: 'invalid-snapshot',
    message: `fsm: cannot restore: snapshot${fault}.`,
  });
}

describe('a spoiled snapshot', () => {
  it.each([
    { top: { status: 'asleep' }, fault: '.status must be "new" or "running" or "stopped"' },
    { top: { version: '2' }, fault: ' has no "version" of 1 or 2, so save() did not make it' },
    { top: { origin: true }, fault: '.origin must be a string or a number' },
    {
      top: { details: { undeclared: [null] } },
      fault: '.details.undeclared[0] must be a string or a number',
    },
    {
      top: { details: { stack: [7] } },
      fault: '.details.stack[0] must be an object',
    },
    {
      top: { details: { contests: [{ rest: 0, standings: [{ state: 'a' }] }] } },
      fault: '.details.contests[0].standings[0].score is missing',
    },
  ])('is refused with$fault', ({ top, fault }) => {
    const fsm = started();

    expectRefusal(fsm, { ...save(fsm), ...top }, fault);
  });

  it.each(['dt', 'status', 'origin', 'visit', 'details'])(
    'that lacks its %s is refused by a machine without an initial state',
    (key) => {
      const fsm = createFSM().start('a');

      expectRefusal(fsm, { ...save(fsm), [key]: undefined }, `.${key} is missing`);
    },
  );

  it.each(['state', 'from', 'time', 'children', 'details'])(
    'whose visit lacks its %s is refused by a machine without an initial state',
    (key) => {
      const fsm = createFSM().start('a');
      const snapshot = save(fsm);
      const visit = { ...snapshot.visit, [key]: undefined };

      expectRefusal(fsm, { ...snapshot, visit }, `.visit.${key} is missing`);
    },
  );

  it.each([
    {
      details: { owed: ['exit'] },
      fault: 'owed[0] must be "enter" or "resume"',
    },
    { details: { recalling: 1 }, fault: 'recalling must be true or false' },
    {
      details: { sequences: [{}] },
      fault: 'sequences[0].shape is missing',
    },
    {
      details: { waiting: [{ state: 'a', own: true, up: -1 }] },
      fault: 'waiting[0].up must be a whole number of 0 or more',
    },
  ])('is refused for a visit whose $fault', ({ details, fault }) => {
    const fsm = started();
    const snapshot = save(fsm);

    snapshot.visit.details = { ...details };

    expectRefusal(fsm, snapshot, `.visit.details.${fault}`);
  });

  it("is refused if a strategy's score is no number", () => {
    const fsm = createFSM({ initial: 'a' });
    strategies(fsm, { a: () => 1 });
    const snapshot = save(fsm.start());

    snapshot.details.contests[0].standings[0].score = 'high';

    expectRefusal(fsm, snapshot, '.details.contests[0].standings[0].score must be a number');
  });

  it.each([{ shape: 'wait' }, { step: 5 }, { step: -1 }, { rounds: [-1] }, { rounds: [] }])(
    'is refused for a sequence with %j',
    (place) => {
      const fsm = createFSM({ initial: 'a' });
      sequence(fsm, 'a').repeat(2, (steps) => steps.wait(5));
      const snapshot = save(fsm.start());

      Object.assign(snapshot.visit.details.sequences[0], place);

      expectMisuse(() => restore(fsm, snapshot), 'invalid-snapshot', 'sequence');
    },
  );

  it('is refused at its turn, if it was spoiled while it waited', () => {
    const onError = vi.fn();
    const fsm = started({ onError });
    const snapshot = save(fsm);
    fsm.on('b', {
      enter() {
        restore(fsm, snapshot);
        snapshot.dt = -1;
      },
    });

    fsm.go('b');

    expect(fsm.state).toBe('b');
    expect(onError).toHaveBeenCalledOnce();
    expect(onError.mock.calls[0][0].message).toBe(
      'fsm: cannot restore: snapshot.dt must be a number of 0 or more.',
    );
  });
});

describe('a waiting jump in a snapshot', () => {
  function tree() {
    const fsm = createFSM({ initial: 'a' });
    nest(fsm, 'a', defineFSM({ initial: 'x' }));
    nest(fsm, 'b', defineFSM({ initial: 'y' }));
    return fsm.start();
  }

  it('may lead up to a state that nothing has declared', () => {
    const fsm = tree();
    const snapshot = save(fsm);
    const change = { state: 'bare', own: true, up: 1, undeclared: true };
    snapshot.visit.children[0].visit.details = { waiting: [change] };

    restore(fsm, snapshot);

    expect(fsm.state).toBe('bare');
  });

  it('may lead down to any state in version 1', () => {
    const fsm = tree();
    const snapshot = save(fsm);
    const change = { state: 'b', own: true, route: [{ region: 0, state: 'bare' }] };
    snapshot.version = 1;
    snapshot.visit.details = { waiting: [change] };

    restore(fsm, snapshot);

    expect(save(fsm).visit.children[0].visit.state).toBe('bare');
  });
});
