import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { describe, expect, it } from 'vitest';
import { expectMisuse, fails, gate, started, thrownBy } from '../recorder.js';

describe('a stack overflow in a chain of machines', () => {
  /** Runs an action with the stack this much deeper, so that it overflows at another point. */
  function deeper(frames, action) {
    if (frames) deeper(frames - 1, action);
    else action();
  }

  /** Each way binds `next`, which sends the next machine of the chain to `b`. */
  const links = {
    'enter hooks': (definition, next) => definition.on('b', { enter: next }),
    'exit hooks': (definition, next) => definition.on('a', { exit: next }),
    "a visit's go": (definition, next) =>
      definition.on('b', { enter: ({ go }) => go('d') }).on('d', { enter: next }),
  };

  function chain(link) {
    const heard = { enter: 0, update: 0 };
    const power = { isOn: true };
    const definition = defineFSM({ initial: 'a' })
      .on('*', { update: () => heard.update++ })
      .on('c', { enter: () => heard.enter++ });
    link(definition, ({ context }) => power.isOn && machines[context + 1]?.go('b'));
    const machines = Array.from({ length: 20_000 }, (_, index) => definition.spawn(index).start());
    return { machines, heard, power };
  }

  it.each(Object.keys(links))('through %s throws the RangeError, and all go on working', (way) => {
    for (let frames = 0; frames < 16; frames++) {
      const { machines, heard, power } = chain(links[way]);

      const error = thrownBy(() => deeper(frames, () => machines[0].go('b')));
      power.isOn = false;
      for (const machine of machines) {
        machine.update();
        machine.go('c');
      }

      expect(error).toBeInstanceOf(RangeError);
      expect(heard).toEqual({ enter: machines.length, update: machines.length });
    }
  });
});

describe('a restore', () => {
  it('to before a watched child without an initial state began locks nothing', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = createFSM();
    nest(fsm, 'b', child, { entry: () => 'x' });
    const before = save(fsm.start());
    fsm.go('b');
    toStore(child).subscribe(() => undefined);

    restore(fsm, before);
    fsm.update();
    fsm.go('b');

    expect(activePaths(fsm)).toEqual([['b', 'x']]);
  });

  it('that a reload in the same hook outdates is refused when it runs, and locks nothing', () => {
    const fsm = createFSM();
    loadChart(fsm, parseTable('[a]\n[b]'));
    const inB = save(fsm.start('b'));
    fsm.go('a');
    fsm.on('a', {
      update({ time }) {
        if (time > 1) return;
        restore(fsm, inB);
        loadChart(fsm, parseTable('[a]'));
      },
    });

    expectMisuse(() => fsm.update(), 'invalid-snapshot', '"b": the machine has no such state');
    fsm.update();

    expect(fsm).toMatchObject({ state: 'a', time: 2 });
  });
});

describe("a store's listener that throws as an async exit begins", () => {
  it('has its error thrown from the call, and the change goes on', async () => {
    const { fsm } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook });
    toStore(fsm).subscribe(({ pending }) => pending && fails('listener')());

    const error = thrownBy(() => fsm.go('b'));
    await exit.open();

    expect(error.message).toBe('listener');
    expect(fsm.state).toBe('b');
  });
});
