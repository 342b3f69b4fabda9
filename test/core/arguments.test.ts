import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { onResume } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { thrownBy } from '../recorder.js';

function* script() {
  yield;
}

describe('a generator in place of a function', () => {
  it.each([
    { what: 'onError', give: () => createFSM({ onError: script }) },
    { what: 'the listener', give: (fsm) => fsm.onChange(script) },
    { what: 'the resume hook', give: (fsm) => onResume(fsm, 'a', script) },
    { what: 'the delay of after()', give: (fsm) => rules(fsm).after('a', script, 'b') },
    { what: 'the callback of a rule', give: (fsm) => rules(fsm).after('a', 1, script) },
    { what: 'the option "entry"', give: (fsm) => nest(fsm, 'a', defineFSM(), { entry: script }) },
    { what: 'the weight of "b"', give: (fsm) => rules(fsm).after('a', 1, weighted({ b: script })) },
    {
      what: 'the random function of weighted()',
      give: (fsm) => rules(fsm).after('a', 1, weighted({ b: 1 }, script)),
    },
  ])('is refused as $what', ({ what, give }) => {
    const fsm = createFSM({ initial: 'a' });

    const error = thrownBy(() => give(fsm));

    expect(error.message).toBe(`fsm: ${what} is a generator. Use enum-fsm/sequence instead.`);
  });
});

describe('an object in place of a number', () => {
  it('is called an object in the message', () => {
    const fsm = createFSM({ initial: 'a' });

    const error = thrownBy(() => fsm.update({ dt: 1 }));

    expect(error.message).toBe('fsm: dt is an object. Use a finite number of 0 or more.');
  });
});
