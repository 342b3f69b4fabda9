import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { buffer } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorded, ticks, visits } from '../recorder.js';

describe('buffer', () => {
  function jumper() {
    const tools = recorded();
    const all = visits(tools.fsm);
    rules(tools.fsm).onEvent('ground', 'jump', 'air');
    buffer(tools.fsm, 'jump', 3);
    return { ...tools, all };
  }

  it('offers an event again in the tick in which a hook lands', () => {
    const { fsm, log } = jumper();
    fsm.on('a', { update: ({ time, go }) => time === 2 && go('ground') });
    expect(send(fsm, 'jump')).toBe(false);
    ticks(fsm, 2);
    expect(log()).toBe('+a ~a ~a -a +ground -ground +air');
    fsm.go('ground');
    fsm.update();
    expect(fsm.state).toBe('ground');
  });

  it.each([
    [2, 'air'],
    [3, 'ground'],
  ])('after %d ticks of 3, and a landing, ends in %s', (count, state) => {
    const { fsm } = jumper();
    send(fsm, 'jump');
    ticks(fsm, count);
    fsm.go('ground');
    fsm.update();
    expect(fsm.state).toBe(state);
  });

  it('keeps only the newest, with its payload and a new lease', () => {
    const { fsm, all } = jumper();
    send(fsm, 'jump', 'old');
    ticks(fsm, 2);
    send(fsm, 'jump', 'new');
    ticks(fsm, 2);
    fsm.go('ground');
    fsm.update();
    expect([fsm.state, all.at(-1).data]).toEqual(['air', 'new']);
  });

  it.each([
    ['a newer one is taken', (fsm) => (fsm.go('ground'), send(fsm, 'jump'), fsm.go('ground'))],
    ['the machine stops', (fsm) => (fsm.stop(), fsm.start('ground'))],
  ])('forgets an event when %s', (_, act) => {
    const { fsm } = jumper();
    send(fsm, 'jump');
    act(fsm);
    fsm.update();
    expect(fsm.state).toBe('ground');
  });

  it('belongs to one machine, and to one event', () => {
    const definition = defineFSM({ initial: 'a' });
    rules(definition).after('a', 1, 'b').onEvent('b', 'jump', 'c').onEvent('b', 'other', 'c');
    buffer(definition, 'jump', 5);
    const [one, two] = [definition.spawn(), definition.spawn()];
    send(one, 'jump');
    send(two, 'other');
    expect([one, two].map((machine) => (machine.update(), machine.state))).toEqual(['c', 'b']);
    expectMisuse(() => buffer(definition, 'jump', NaN), 'invalid-time', 'buffer()');
  });

  it("ages a child's event while the child is away", () => {
    const { fsm, child, log } = recorded();
    const inner = child('x');
    rules(inner).after('x', 1, 'y').onEvent('y', 'jump', 'z');
    buffer(inner, 'jump', 2);
    nest(fsm, 'a', inner);
    send(fsm, 'jump');
    fsm.go('b');
    ticks(fsm, 2);
    fsm.go('a');
    fsm.update();
    expect(log()).not.toContain('+z');
    fsm.reenter('a');
    send(fsm, 'jump');
    fsm.update();
    expect(log()).toContain('+z');
  });
});

it.each([
  ["a timer's callback", (fsm) => rules(fsm).after('dash', 1, ({ go }) => go('idle'))],
  [
    'states that are passed through',
    (fsm) => {
      rules(fsm).after('dash', 1, 'skid');
      fsm.on('skid', ({ go }) => go('halt')).on('halt', ({ go }) => go('idle'));
    },
  ],
])('offers a kept event to the state that its last tick leads to by %s', (_, endDash) => {
  const fsm = createFSM({ initial: 'dash' });
  endDash(fsm);
  rules(fsm).onEvent('idle', 'jump', 'jump');
  buffer(fsm, 'jump', 1);
  send(fsm, 'jump');

  fsm.update(1);

  expect(fsm.state).toBe('jump');
});
