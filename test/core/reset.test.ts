import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { push, stackOf } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { trace } from 'enum-fsm/inspect';
import { buffer, cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, fails, gate, recorded, started } from '../recorder.js';

describe('reset', () => {
  it('stops the machine, which its next update starts', () => {
    const { fsm, log } = started();
    fsm.go('b');
    fsm.update();
    log();

    expect(fsm.reset()).toBe(fsm);
    expect(fsm).toMatchObject({ running: false, state: 'a', previous: undefined, time: 0 });
    fsm.update();

    expect(log()).toBe('-b +a ~a');
  });

  it('lets go start a machine that had been stopped', () => {
    const { fsm, log } = started();
    fsm.stop();

    fsm.reset().go('b');

    expect(log()).toBe('-a +a -a +b');
  });

  it('forgets where the machine began', () => {
    const { fsm } = recorded();
    fsm.start('b', 'payload');

    fsm.reset().start();

    expect(fsm.state).toBe('a');
    expect(fsm.dataIn('a')).toBeUndefined();
  });

  it('drops what the exit hooks ask for', () => {
    const { fsm, log } = started();
    fsm.on('a', { exit: ({ machine }) => machine.start('b') });

    fsm.reset();

    expect(log()).toBe('-a');
    expect(fsm.running).toBe(false);
  });

  it('completes although an exit hook throws', () => {
    const { fsm } = started();
    fsm.on('b', { exit: fails('oops') }).go('b');

    expect(() => fsm.reset()).toThrow('oops');

    expect(fsm.state).toBe('a');
  });

  it('waits for its turn in a step, and keeps the requests after it', () => {
    const { fsm, log, say } = started();
    fsm.on('a', { update: ({ machine }) => machine.reset().go('b') });
    fsm.on('a', { update: say('rest') });

    fsm.update();

    expect(log()).toBe('~a rest -a +a -a +b');
  });

  it('cuts an async exit short, which then leads nowhere', async () => {
    const { fsm, log } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).go('b');
    fsm.go('c');

    fsm.reset().update();
    await exit.open();

    expect(log()).toBe('-a +a ~a');
    expect(exit.scope.signal.aborted).toBe(true);
  });

  it('is refused on a child', () => {
    const { fsm } = recorded();
    const inner = createFSM({ initial: 'x' });
    nest(fsm, 'a', inner);
    fsm.start();

    expectMisuse(() => inner.reset(), 'invalid-nesting', 'Call its root');

    expect(inner.running).toBe(true);
  });

  it('keeps listeners, stores and traces', () => {
    const fsm = createFSM({ initial: 'a' });
    fsm.go('b');
    const [changes, values] = [[], []];
    fsm.onChange((to) => changes.push(to));
    toStore(fsm).subscribe(({ state }) => values.push(state));
    const { entries } = trace(fsm);

    fsm.reset().go('c');

    expect(changes).toEqual([undefined, 'a', 'c']);
    expect(values).toEqual(['b', 'a', 'c']);
    expect(entries.at(-1)).toMatchObject({ from: 'a', to: 'c' });
  });

  it('forgets history, the stack, cooldowns, weights, buffered events and sequences', () => {
    const inner = defineFSM({ initial: 'x' });
    const definition = defineFSM({ initial: 'a', states: ['a', 'b', 'c', 'menu'] });
    sequence(inner, 'x').wait(1).go('y');
    nest(definition, 'a', inner, { history: true });
    cooldown(definition, 'b', 100);
    buffer(definition, 'jump', 100);
    rules(definition).onEvent('a', 'jump', 'c');
    strategies(definition, { b: { score: () => 0, feedback: () => 0 } });
    const [used, fresh] = [definition.spawn(), definition.spawn()];
    used.update();
    for (const state of ['b', 'c']) used.go(state);
    push(used, 'menu');
    send(used, 'jump');

    used.reset();

    expect(save(used)).toEqual(save(fresh));
    for (const machine of [used, fresh]) machine.update(0.5);
    expect(activePaths(used)).toEqual([['a', 'x']]);
    expect(stackOf(used)).toEqual(['a']);
    expect(scoresOf(used)).toEqual(scoresOf(fresh));
    expect(used.can('b')).toBe(true);
  });
});
