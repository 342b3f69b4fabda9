import { createFSM } from 'enum-fsm';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { onResume, pop, push, stackOf } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { gate } from '../recorder.js';
import { CALM_TO_RIGHT, bossTree } from './boss.js';

/** The boss in `menu`, with this state paused under it. */
function pausedIn(state) {
  const tree = bossTree();
  const { boss, legs, arms, moves, voice, calls, start, log } = tree;
  for (const fsm of [boss, legs, arms, moves, voice])
    onResume(fsm, '*', ({ state }) => void calls.push(`^${state}`));
  start(state);
  push(boss, 'menu');
  log();
  return tree;
}

describe('a jump into a paused state', () => {
  it('resumes it, and then goes the rest of the way', () => {
    const { boss, blows, log, visitTo } = pausedIn('rage');

    jump(boss, stateOf(blows, 'right'), 7);

    expect(log()).toBe('-menu ^rage ^slam ^roar -slam +combo +right');
    expect(visitTo('right').data).toBe(7);
    expect(stackOf(boss)).toEqual(['rage']);
  });

  it('only resumes it if the target is there already', () => {
    const { boss, moves, log } = pausedIn('rage');

    jump(boss, stateOf(moves, 'slam'));

    expect(log()).toBe('-menu ^rage ^slam ^roar');
  });

  it('tests no edge but the outermost', () => {
    const { boss, moves, blows, paths } = pausedIn('rage');
    moves.allow({ slam: [], combo: [] });

    jump(boss, stateOf(blows, 'right'));

    expect(paths()).toEqual(['rage/combo/right', 'rage/roar']);
  });

  it('replaces a change that was waiting in the paused child', () => {
    const { boss, blows, log, visitTo } = pausedIn('rage');
    visitTo('slam').machine.go('combo');

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe('-menu ^rage ^slam ^roar -slam +combo +right');
  });

  it('waits for the async exit of the state above it', async () => {
    const { boss, blows, log } = pausedIn('rage');
    const exit = gate();
    boss.on('menu', { exit: exit.hook });

    jump(boss, stateOf(blows, 'right'));
    expect(log()).toBe('-menu');
    await exit.open();

    expect(log()).toBe('^rage ^slam ^roar -slam +combo +right');
  });

  it('leaves an FSM child alone that has since been started in another tree', () => {
    const { boss, legs, start, log } = bossTree({ make: createFSM });
    const other = createFSM({ initial: 'a' });
    start();
    legs.stop();
    push(boss, 'menu');
    nest(other, 'a', legs);
    other.start();
    jump(boss, stateOf(legs, 'run'));
    log();

    other.update();

    expect(log()).toBe('~walk');
  });

  it('enters it afresh if the rule is a wildcard', () => {
    const { boss, blows, log } = pausedIn('rage');
    rules(boss).onEvent('*', 'hit', stateOf(blows, 'right'));

    send(boss, 'hit');

    expect(log()).toBe('-menu -roar -slam -rage +rage +combo +right +roar');
  });
});

describe('a state that a jump once passed through', () => {
  it('resumes from a pop with its children where they were', () => {
    const { boss, moves, start, log } = bossTree();
    start();
    jump(boss, stateOf(moves, 'combo'));
    jump(boss, stateOf(moves, 'slam'));
    push(boss, 'menu');
    log();

    pop(boss);
    boss.update();

    expect(log()).toBe('-menu ~rage ~slam ~roar');
  });
});

describe('a jump from a paused visit', () => {
  it('leaves once that has resumed', () => {
    const { boss, blows, log, visitTo } = pausedIn('calm');

    expect(jump(visitTo('walk'), stateOf(blows, 'right'))).toBe(true);
    expect(log()).toBe('');
    pop(boss);

    expect(log()).toBe(`-menu ^calm ^walk ^rest ${CALM_TO_RIGHT}`);
  });

  it('goes sideways once that has resumed', () => {
    const { boss, arms, log, visitTo } = pausedIn('calm');

    jump(visitTo('walk'), stateOf(arms, 'aim'));
    pop(boss);

    expect(log()).toBe('-menu ^calm ^walk ^rest -rest +aim');
  });
});

describe('a jump that replaces the top of a stack', () => {
  it.each(['slam', '*'])("keeps the states below it, if a child's rule is from %s", (from) => {
    const { boss, moves, log } = pausedIn('calm');
    rules(moves).onEvent(from, 'hit', stateOf(boss, 'dead'));
    boss.go('rage');
    log();

    send(boss, 'hit');

    expect(log()).toBe('-roar -slam -rage +dead');
    expect(stackOf(boss)).toEqual(['calm', 'dead']);
  });
});
