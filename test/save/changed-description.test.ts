import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { describe, expect, it } from 'vitest';
import { expectMisuse, thrownBy } from '../recorder.js';

describe('a snapshot of an earlier description', () => {
  it('leaves a later call of strategies its fresh figures', () => {
    const fsm = createFSM({ initial: 'a' });
    strategies(fsm, { a: () => 2, b: () => 1 });
    fsm.update();
    const snapshot = save(fsm);
    strategies(fsm, { c: () => 1 });

    restore(fsm, snapshot);

    expect(scoresOf(fsm).map(({ score }) => score)).toEqual([2, 1, 0]);
  });

  it.each([
    { lacks: 'a timer', add: (fsm) => rules(fsm).after('b', () => 1, 'a'), path: 'delays[0]' },
    {
      lacks: 'an active child',
      add: (fsm) => nest(fsm, 'b', defineFSM({ initial: 'x' })),
      path: 'children[0]',
    },
    {
      lacks: 'an idle child',
      add: (fsm) => nest(fsm, 'a', defineFSM({ initial: 'x' })),
      path: 'dormant[0].machine',
    },
  ])('is refused by a machine that lacks $lacks', ({ add, path }) => {
    const make = () => createFSM({ initial: 'a', states: ['a', 'b'] });
    const richer = make();
    add(richer);
    richer.go('b');

    const error = thrownBy(() => restore(make(), save(richer)));

    expect(error.message).toContain(`${path} is `);
    expect(error.message).toContain('that this machine does not have');
  });

  it('is refused if its data is not JSON', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    const snapshot = save(fsm);
    snapshot.visit.data = { seen: new Map() };

    expectMisuse(
      () => restore(fsm, snapshot),
      'invalid-snapshot',
      'visit.data holds an instance of Map',
    );
  });
});
