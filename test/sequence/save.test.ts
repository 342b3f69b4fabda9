import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, gate, recorded, ticks } from '../recorder.js';

const asJson = (machine) => JSON.parse(JSON.stringify(save(machine, { rerun: true })));

const WHOLE_RUN = ['one', 'beside', 'shot', 'shot', 'faded', 'two', 'done'];

/** Logs the steps of `WHOLE_RUN`, and calls `visited` from every function that it is given. */
function scripted(visited = () => {}) {
  const steps = [];
  const seeing = (name, result) => () => {
    visited(name);
    return result;
  };
  const note = (word) => () => {
    steps.push(word);
    visited('do');
  };
  const fsm = createFSM({ initial: 'a' });
  fsm.on('a', seeing('enter'), seeing('update'), seeing('exit'));
  fsm.onChange(seeing('listener'));
  sequence(fsm, 'a')
    .do(note('one'))
    .wait(seeing('duration', 1.5))
    .repeat(seeing('count', 2), (volley) => volley.do(note('shot')).wait(0.5))
    .over(2, (visit, progress) => (progress === 1 ? note('faded')() : visited('over')))
    .until(seeing('guard', true))
    .wait(0)
    .do(note('two'))
    .go('b', seeing('payload', 1));
  sequence(fsm, 'a').do(note('beside'));
  sequence(fsm, 'b').do(note('done'));
  return { fsm, steps };
}

describe.each([false, true])('after a restore with enter: %s', (enter) => {
  it.each([0, 1, 2, 3, 4, 5, 6])('the run from tick %i is the same, tick for tick', (count) => {
    const [original, copy] = [scripted(), scripted()];
    ticks(original.fsm.start(), count);
    original.steps.length = 0;

    restore(copy.fsm, asJson(original.fsm), { enter });

    for (let tick = count; tick < 8; tick++) {
      expect(copy.steps).toEqual(original.steps);
      expect(save(copy.fsm)).toEqual(save(original.fsm));
      original.fsm.update();
      copy.fsm.update();
    }
  });

  it.each([
    ...['enter', 'update', 'exit', 'listener'],
    ...['do', 'over', 'guard', 'duration', 'count', 'payload'],
  ])('no step is skipped or run twice, if it was saved in mid-step by: %s', (place) => {
    const checkpoints = [];
    const original = scripted((name) => {
      if (name === place)
        checkpoints.push({ snapshot: asJson(original.fsm), before: [...original.steps] });
    });
    ticks(original.fsm, 8);

    expect(checkpoints).not.toEqual([]);
    for (const { snapshot, before } of checkpoints) {
      const copy = scripted();
      restore(copy.fsm, snapshot, { enter });
      ticks(copy.fsm, 8);
      expect([...before, ...copy.steps]).toEqual(WHOLE_RUN);
    }
  });

  it('a paused sequence in a child goes on where it was', () => {
    const make = () => {
      const tools = recorded();
      const inner = defineFSM({ initial: 'x' });
      nest(tools.fsm, 'a', inner);
      sequence(inner, 'x').do(tools.say('first')).wait(2).do(tools.say('second'));
      return tools;
    };
    const [original, copy] = [make(), make()];
    original.fsm.update();
    push(original.fsm, 'menu');

    restore(copy.fsm, asJson(original.fsm), { enter });
    pop(copy.fsm);
    copy.fsm.update();

    expect(copy.calls.filter((call) => /first|second/.test(call))).toEqual(['second']);
  });

  it('the destination of an async exit begins its sequence once', () => {
    const [original, copy] = [scripted(), scripted()];
    original.fsm.on('a', { exit: gate().hook });
    ticks(original.fsm, 8);

    restore(copy.fsm, asJson(original.fsm), { enter });
    copy.fsm.update();

    expect(original.fsm.pending).toBe('b');
    expect(copy.steps).toEqual(['done']);
  });

  it('an async enter that runs again does not begin the sequence again', () => {
    const [original, copy] = [scripted(), scripted()];
    for (const { fsm } of [original, copy]) fsm.on('a', gate().hook);
    original.fsm.update();

    restore(copy.fsm, asJson(original.fsm), { enter });
    ticks(copy.fsm, 8);

    expect([...original.steps, ...copy.steps]).toEqual(WHOLE_RUN);
  });

  it('a sequence that the snapshot lacks begins then, and does not catch up', () => {
    const original = createFSM({ initial: 'a' });
    const copy = scripted();
    original.update(100);

    restore(copy.fsm, asJson(original), { enter });
    copy.fsm.update();

    expect(copy.steps).toEqual(['one', 'beside']);
  });
});

describe('a snapshot', () => {
  const nothing = () => {};
  const machineWith = (add) => {
    const fsm = createFSM({ initial: 'a' });
    add?.(sequence(fsm, 'a'));
    return fsm;
  };
  const usual = (steps) => steps.repeat(3, (round) => round.wait(2)).do(nothing);

  it.each([
    ['a step more', (steps) => usual(steps).wait(1)],
    ['another step', (steps) => steps.repeat(3, (round) => round.wait(2)).wait(1)],
    ['other nesting', (steps) => steps.repeat(3, (round) => round.wait(2).do(nothing))],
    ['no sequence', undefined],
  ])('is refused whole by a machine with %s', (_, add) => {
    const snapshot = save(machineWith(usual).start());
    const other = machineWith(add);

    expectMisuse(() => restore(other, snapshot), 'invalid-snapshot', /"a".*sequence.*restart/);

    expect(other.running).toBe(false);
  });

  it('keeps the wait that was under way when a duration has been tuned', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a')
      .repeat(3, (round) => round.wait(0.5))
      .do(say('done'));

    restore(fsm, save(machineWith(usual).start()));
    ticks(fsm, 3);

    expect(log()).toBe('~a ~a ~a done');
  });

  it('of a stopped machine holds no sequence that could be refused', () => {
    const original = machineWith(usual).start();
    const other = machineWith((steps) => steps.wait(1));
    original.stop();

    restore(other, save(original));

    expect(save(other)).toEqual(save(original));
  });

  it.each([
    { step: 99 },
    { step: 1.5 },
    { since: -1 },
    { duration: 'long' },
    { waiting: 1 },
    { rounds: [] },
    { rounds: [1, 1] },
    { rounds: [0.5] },
  ])('with %j is refused', (damage) => {
    const fsm = machineWith(usual).start();
    const snapshot = asJson(fsm);
    Object.assign(snapshot.visit.details.sequences[0], damage);

    expectMisuse(() => restore(fsm, snapshot), 'invalid-snapshot', 'sequence');
  });
});

it('restores an endless loop that was cut off between two rounds', () => {
  const round = vi.fn();
  const definition = defineFSM({ initial: 'a' });
  sequence(definition, 'a').repeat(Infinity, (steps) => steps.wait(1).do(round));
  const [original, copy] = [definition.spawn(), definition.spawn()];
  original.update(20_000);
  round.mockClear();

  restore(copy, save(original));
  copy.update(2);

  expect(round).toHaveBeenCalledTimes(2);
});
