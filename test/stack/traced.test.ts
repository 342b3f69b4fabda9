import { createFSM, defineFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { onPause, pop, push, stackOf, unwind } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { visits } from '../recorder.js';

function traced() {
  const fsm = createFSM({ initial: 'a' });
  const all = visits(fsm);
  fsm.start();
  return { fsm, first: all[0], entries: trace(fsm).entries };
}

describe('a visit that has ended', () => {
  it.each([
    { cause: 'push', ask: (visit) => push(visit, 'menu') },
    { cause: 'pop', ask: pop },
  ])('is told so when it asks for a $cause', ({ cause, ask }) => {
    const { fsm, first, entries } = traced();
    fsm.go('b');

    ask(first);

    expect(entries.at(-1)).toMatchObject({ kind: 'refused', cause, reason: 'the visit has ended' });
  });

  it('cannot unwind the stack', () => {
    const { fsm, first } = traced();
    fsm.go('b');
    push(fsm, 'menu');

    const wasUnwound = unwind(first);

    expect(wasUnwound).toBe(false);
    expect(stackOf(fsm)).toEqual(['b', 'menu']);
  });
});

describe('the only visit on a stack', () => {
  it('is told that nothing is below when it pops', () => {
    const { first, entries } = traced();

    pop(first);

    expect(entries).toMatchObject([{ reason: 'there is nothing below on the stack' }]);
  });
});

describe('parallel regions', () => {
  it('are paused last first, and before their parent', () => {
    const fsm = createFSM({ initial: 'a' });
    const paused = [];
    const note = ({ state }) => void paused.push(state);
    for (const initial of ['legs', 'arms']) {
      const region = defineFSM({ initial });
      onPause(region, initial, note);
      nest(fsm, 'a', region);
    }
    onPause(fsm, 'a', note);

    push(fsm, 'menu');

    expect(paused).toEqual(['arms', 'legs', 'a']);
  });
});
