import { createFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { hydrate } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { cooldown, dueIn, wait } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

const machine = () => createFSM({ initial: 'a' });

describe('dueIn', () => {
  it.each([
    ['an after rule', (fsm) => rules(fsm).after('a', 9, 'b').after('a', 3, 'b')],
    ['a drawn delay', (fsm) => rules(fsm).after('*', () => 3, 'b')],
    ['a wait', (fsm) => fsm.on('a', (visit) => wait(visit, 3))],
    ["a sequence's wait", (fsm) => sequence(fsm, 'a').wait(0.5).wait(2.5)],
    ["a sequence's over", (fsm) => sequence(fsm, 'a').over(3, () => undefined)],
    ['a cooldown', (fsm) => (cooldown(fsm, 'b', 3), fsm.start('b').go('a'))],
    [
      "a child's timer",
      (fsm) => {
        const child = machine();
        rules(child).after('a', 3, 'b');
        nest(fsm, 'a', child);
      },
    ],
  ])('is the time to %s', (_, setUp) => {
    const fsm = machine();
    setUp(fsm);

    fsm.update(1);

    expect(dueIn(fsm)).toBe(2);
  });

  it('is 0 before the start, and undefined with no deadline or after a stop', () => {
    const fsm = machine();
    rules(fsm).after('b', 1, 'a');

    const answers = [() => 0, () => fsm.start(), () => fsm.go('b'), () => fsm.stop()].map(
      (act) => (act(), dueIn(fsm)),
    );

    expect(answers).toEqual([0, undefined, 1, undefined]);
  });

  it("counts a timer's head start, and not a callback that has run", () => {
    const fsm = machine();
    rules(fsm)
      .after('a', 1, 'b')
      .after('b', 0.5, () => undefined)
      .after('b', 2, 'a');
    fsm.update(1.25);
    expect(dueIn(fsm)).toBe(0.25);

    fsm.update(0.25);

    expect(dueIn(fsm)).toBe(1.5);
  });

  it('passes over a timer that is held back, and calls no guard before it is due', () => {
    const fsm = machine();
    const [due, later] = [vi.fn(() => false), vi.fn()];
    rules(fsm).after('a', 1, 'b', { if: due }).after('a', 1, 'c').after('a', 9, 'b', { if: later });
    hydrate(fsm.disable('c'), { state: 'a', time: 5 });
    expect(dueIn(fsm)).toBe(4);

    due.mockReturnValue(true);

    expect([dueIn(fsm), fsm.state, later.mock.calls]).toEqual([0, 'a', []]);
  });

  it.each([
    ['a child', (fsm) => nest(fsm, 'a', machine())],
    [
      'a second child',
      (fsm) => (nest(fsm, 'a', machine()), fsm.update(), nest(fsm, 'a', machine())),
    ],
    ['a sequence', (fsm) => sequence(fsm, 'a').wait(3)],
    ['a drawn delay', (fsm) => rules(fsm).after('a', () => 3, 'b')],
  ])('is 0 while %s is yet to begin', (_, add) => {
    const fsm = machine().start();

    add(fsm);

    expect(dueIn(fsm)).toBe(0);
  });

  it('is 0 for a due jump to an active state, until a tick has used that up', () => {
    const [fsm, child] = [machine(), machine()];
    nest(fsm, 'a', child);
    fsm.update(5);
    rules(fsm).after('a', 1, stateOf(child, 'a'));
    expect(dueIn(fsm)).toBe(0);

    fsm.update(0);

    expect(dueIn(fsm)).toBe(undefined);
  });

  it('passes over a due wildcard to the current state', () => {
    const fsm = machine();
    rules(fsm).after('*', 1, 'a');

    fsm.update(5);

    expect(dueIn(fsm)).toBe(undefined);
  });

  it('reports no refusal, and draws no target, for what is held back', () => {
    const fsm = machine().disable('b');
    const [weight, onEntry] = [vi.fn(() => 1), vi.fn()];
    rules(fsm).after('a', 1, 'b');
    sequence(fsm, 'a').go(weighted({ b: weight }));
    fsm.update(5);
    trace(fsm, { onEntry });
    weight.mockClear();

    expect([dueIn(fsm), weight.mock.calls, onEntry.mock.calls]).toEqual([undefined, [], []]);
  });

  it("is 0 once a sequence's go may enter its own state again", () => {
    const fsm = machine().start().disable('a');
    sequence(fsm, 'a').wait(1).go('a');
    fsm.update(0);
    fsm.update(5);
    expect(dueIn(fsm)).toBe(undefined);

    fsm.enable('a');

    expect(dueIn(fsm)).toBe(0);
  });

  it('is 0 while a when rule holds, also in a child, and takes none', () => {
    const [fsm, child] = [machine(), machine()];
    let holds = false;
    rules(child)
      .when('a', () => holds, 'b')
      .after('a', 3, 'c');
    nest(fsm, 'a', child);
    expect(dueIn(fsm.start())).toBe(3);

    holds = true;

    expect([dueIn(fsm), child.state]).toEqual([0, 'a']);
  });

  it('leaves out a paused state', () => {
    const fsm = machine();
    rules(fsm).after('a', 1, 'b');

    push(fsm, 'menu');
    expect(dueIn(fsm)).toBe(undefined);

    pop(fsm);
    expect(dueIn(fsm)).toBe(1);
  });

  it("counts only an async exit's own waits", () => {
    const [fsm, child] = [machine(), machine()];
    rules(fsm).after('a', 1, 'b');
    nest(fsm, 'a', child.on('a', { exit: (departure) => wait(departure, 5) }));
    fsm.start();

    child.go('b');

    expect(dueIn(fsm)).toBe(5);
    expectMisuse(() => dueIn(child), 'invalid-nesting', 'nested');
  });
});
