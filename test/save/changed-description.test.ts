import { createFSM } from 'enum-fsm';
import { restore, save } from 'enum-fsm/save';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { describe, expect, it } from 'vitest';
import { expectMisuse } from '../recorder.js';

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

  it('is refused if its data is not JSON', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    const snapshot = save(fsm);
    snapshot.visit.data = { seen: new Map() };

    expectMisuse(
      () => restore(fsm, snapshot),
      'invalid-snapshot',
      'the data of "a" holds an instance of Map',
    );
  });
});
