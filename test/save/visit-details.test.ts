import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { gate, visits } from '../recorder.js';

const make = () => createFSM({ initial: 'a' });
const idle = () => undefined;

describe('the details of a visit', () => {
  it('hold a drawn delay before any callback has run', () => {
    const fsm = make();
    rules(fsm)
      .after('a', () => 4, 'b')
      .after('a', 1, idle);

    fsm.start();

    expect(save(fsm).visit.details).toEqual({
      timerMarks: ['after a computed amount goes to "b"', 'after 1 calls back'],
      delays: [4, null],
      fired: [false, false],
    });
  });

  it('mark callbacks, but not timers that leave', () => {
    const fsm = make();
    rules(fsm).after('a', 9, 'b').after('a', 1, idle);

    fsm.update(2);

    expect(save(fsm).visit.details).toMatchObject({ fired: [false, true] });
  });

  it('leave a delay that is yet to be drawn for the copy to draw', () => {
    const fsm = make();
    const delay = vi.fn(() => 4);
    rules(fsm).after('a', 1, idle);
    fsm.update(2);
    rules(fsm).after('a', delay, 'b');
    const snapshot = save(fsm);

    restore(fsm, snapshot);
    fsm.update(1);

    expect(snapshot.visit.details).toMatchObject({ delays: [null, null], fired: [true, false] });
    expect(delay).toHaveBeenCalledOnce();
    expect(fsm.state).toBe('a');
  });

  it('carry the lateness of a timer over to the copy', () => {
    const fsm = make();
    rules(fsm).after('a', 1, 'b').after('b', 1, 'c');
    fsm.update(1.25);
    const snapshot = save(fsm);

    restore(fsm, snapshot);
    fsm.update(0.75);

    expect(snapshot.visit.details).toEqual({ carry: 0.25 });
    expect(fsm.state).toBe('c');
  });

  it('count the rounds of an endless repeat as null', () => {
    const fsm = make();
    sequence(fsm, 'a').repeat(Infinity, (steps) => steps.wait(1));

    expect(save(fsm.start()).visit.details.sequences[0].rounds).toEqual([null]);
  });

  it('owe no enter hook once the machine has stopped', () => {
    const fsm = make().on('a', { enter: gate().hook }).start();

    fsm.stop();

    expect(save(fsm).visit.details).toBeNull();
  });

  it('hold its own change, and not those queued before it', () => {
    const fsm = make();
    let snapshot;
    fsm.on('a', {
      update({ go }) {
        fsm.start();
        fsm.go('other');
        go('b', 7);
        snapshot = save(fsm);
      },
    });

    fsm.update();

    expect(snapshot.visit.details.waiting).toStrictEqual([
      { state: 'b', data: 7, own: true, undeclared: true },
    ]);
  });

  it("hold a paused child's jump, whose target is no state of the child", () => {
    const fsm = make();
    const child = defineFSM({ initial: 'x' });
    const all = visits(child);
    nest(fsm, 'a', child);
    push(fsm, 'menu');

    jump(all[0], stateOf(fsm, 'b'));

    const [saved] = save(fsm).details.stack[0].children;
    expect(saved.visit.details.waiting).toEqual([
      { state: 'b', own: true, up: 1, undeclared: true },
    ]);
    expect(saved.details).toBeNull();
  });

  it("keep a paused visit's own change through a restore, which spends its go", () => {
    const fsm = make();
    const all = visits(fsm);
    push(fsm, 'menu');
    all[0].go('b');
    const snapshot = save(fsm);

    restore(fsm, snapshot, { enter: true });

    expect(all.at(-2).state).toBe('a');
    expect(all.at(-2).go('c')).toBe(false);
    expect(save(fsm).details.stack[0].details.waiting).toEqual([
      { state: 'b', own: true, undeclared: true },
    ]);
  });
});

describe("a request that waits on a paused child, behind its visit's own go", () => {
  function paused() {
    const [fsm, child, entered] = [make(), make(), []];
    child.on(['a', 'b'], (visit) => void entered.push(visit));
    nest(fsm, 'a', child);
    push(fsm, 'menu');
    return { fsm, child, entered };
  }

  it.each([
    { verb: 'reenter', states: ['b', 'b'] },
    { verb: 'go', states: ['b'] },
  ])('is still a $verb after a restore', ({ verb, states }) => {
    const [original, copy] = [paused(), paused()];
    original.entered[0].go('b');
    original.child[verb]('b');
    restore(copy.fsm, save(original.fsm));

    for (const { fsm, entered } of [original, copy]) {
      entered.length = 0;
      pop(fsm);
      expect(entered.map(({ state }) => state)).toEqual(states);
    }
  });

  it('is a reenter in a stored snapshot, which is never edited', () => {
    const { fsm, child } = paused();
    const file = new URL('../fixtures/snapshots/v2-optional/reenter.json', import.meta.url);

    restore(fsm, JSON.parse(readFileSync(file, 'utf8')));
    pop(fsm);

    expect([child.previous, child.state]).toEqual(['b', 'b']);
  });
});
