import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { canSend, rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, gate, ticks } from '../recorder.js';
import { CALM_TO_RIGHT, always, bossTree } from './boss.js';

describe.each([
  { children: 'definitions', make: defineFSM },
  { children: 'FSMs', make: createFSM },
])('a jump among $children', ({ make }) => {
  it('goes down through the states on its way, and starts other regions as usual', () => {
    const { boss, blows, start, log } = bossTree({ make });
    start();

    const accepted = jump(boss, stateOf(blows, 'right'));

    expect(accepted).toBe(true);
    expect(log()).toBe(CALM_TO_RIGHT);
  });

  it('goes up', () => {
    const { boss, start, log, visitTo } = bossTree({ make });
    start();

    jump(visitTo('walk'), stateOf(boss, 'dead'));

    expect(log()).toBe('-rest -walk -calm +dead');
  });

  it('goes sideways, and touches no other region', () => {
    const { arms, start, log, visitTo } = bossTree({ make });
    start();

    jump(visitTo('walk'), stateOf(arms, 'aim'));

    expect(log()).toBe('-rest +aim');
  });

  it('changes only the outermost machine whose state must differ', () => {
    const { boss, blows, start, log } = bossTree({ make });
    start('rage');

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe('-slam +combo +right');
  });

  it("gives an event's payload to the target alone", () => {
    const { boss, legs, blows, start, log, visitTo } = bossTree({ make });
    rules(legs).onEvent('walk', 'hit', stateOf(blows, 'right'));
    start();

    send(boss, 'hit', 7);

    expect(log()).toBe(CALM_TO_RIGHT);
    expect(visitTo('right').data).toBe(7);
    expect(visitTo('combo').data).toBeUndefined();
    expect(visitTo('rage').data).toBeUndefined();
  });

  it('waits for an async exit, and then goes the whole way', async () => {
    const { boss, legs, blows, start, log } = bossTree({ make });
    const exit = gate();
    legs.on('walk', { exit: exit.hook });
    start();

    jump(boss, stateOf(blows, 'right'));
    expect(log()).toBe('-rest -walk -calm');
    expect(boss.pending).toBe('rage');
    await exit.open();

    expect(log()).toBe('+rage +combo +right +roar');
  });
});

describe('the way down', () => {
  it('passes over entry and history, but only in its own regions', () => {
    const entry = vi.fn(() => 'slam');
    const tree = bossTree({ moves: { entry }, blows: { history: true }, voice: { history: true } });
    const { boss, moves, blows, voice, start, log } = tree;
    start('rage');
    jump(boss, stateOf(moves, 'combo'));
    jump(boss, stateOf(voice, 'pant'));
    boss.go('dead');
    log();

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe('-dead +rage +combo +right +pant');
    expect(entry).toHaveBeenCalledTimes(1);
  });

  it("starts the target's own children as usual", () => {
    const { boss, moves, start, log } = bossTree();
    start('dead');

    jump(boss, stateOf(moves, 'combo'));

    expect(log()).toBe('-dead +rage +combo +left +roar');
  });

  it('needs no edge below the outermost machine', () => {
    const { boss, moves, blows, start, log } = bossTree();
    moves.allow({ slam: [], combo: [] });
    start();

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe(CALM_TO_RIGHT);
  });

  it('follows an exit that it ends in', () => {
    const { boss, moves, start, log } = bossTree({ moves: { exits: { combo: 'dead' } } });
    start('menu');

    jump(boss, stateOf(moves, 'combo'));

    expect(log()).toBe('-menu +rage +combo +left +roar -roar -left -combo -rage +dead');
  });

  it.each([
    {
      obstacle: 'a missing outermost edge',
      close: ({ boss }) => boss.allow({ calm: ['dead'], rage: [], menu: [], dead: [] }),
    },
    { obstacle: 'a disabled state on the way', close: ({ moves }) => moves.disable('combo') },
    { obstacle: 'a disabled target', close: ({ blows }) => blows.disable('right') },
    {
      obstacle: 'a checked state on the way',
      close: ({ moves }) => precondition(moves, 'slam', 'combo', always),
    },
    {
      obstacle: 'a cooling state on the way',
      close({ boss, moves }) {
        cooldown(moves, 'combo', 5);
        jump(boss, stateOf(moves, 'combo'));
        boss.go('calm');
      },
    },
  ])('is closed by $obstacle', ({ close }) => {
    const tree = bossTree();
    const { boss, blows, start, log, visitTo } = tree;
    rules(boss).onEvent('calm', 'hit', stateOf(blows, 'right'));
    start();
    close(tree);
    log();

    expect(jump(boss, stateOf(blows, 'right'))).toBe(false);
    expect(jump(visitTo('walk'), stateOf(blows, 'right'))).toBe(false);
    expect(canSend(boss, 'hit')).toBe(false);
    expect(send(boss, 'hit')).toBe(false);
    expect(log()).toBe('');
  });

  it('points to attempt if the outermost edge is checked', () => {
    const { boss, blows, start, log } = bossTree();
    precondition(boss, 'calm', 'rage', always);
    start();

    expectMisuse(() => jump(boss, stateOf(blows, 'right')), 'invalid-argument', /attempt/);
    expect(log()).toBe('');
  });

  it('is closed by a child that has been stopped', () => {
    const { legs, start, visitTo, paths } = bossTree({ make: createFSM });
    start();
    legs.stop();

    expect(jump(visitTo('calm'), stateOf(legs, 'run'))).toBe(false);
    expect(paths()).toEqual(['calm/rest']);
  });
});

describe('a target that is active', () => {
  it('is no change', () => {
    const { boss, arms, start, log, visitTo } = bossTree();
    start();

    expect(jump(boss, stateOf(arms, 'rest'))).toBe(false);
    expect(jump(visitTo('walk'), stateOf(boss, 'calm'))).toBe(false);
    expect(log()).toBe('');
  });

  it('is alone entered again by a rule with reenter', () => {
    const { boss, moves, start, log } = bossTree();
    rules(boss).onEvent('rage', 'again', stateOf(moves, 'slam'), { reenter: true });
    start('rage');

    send(boss, 'again');

    expect(log()).toBe('-slam +slam');
  });

  it('is entered again with its children if it is around the source', () => {
    const { boss, legs, start, log } = bossTree();
    rules(legs).onEvent('walk', 'again', stateOf(boss, 'calm'), { reenter: true });
    start();

    send(boss, 'again');

    expect(log()).toBe('-rest -walk -calm +calm +walk +rest');
  });

  it('is come back to if an earlier jump of the same hook leaves it', () => {
    const { boss, legs, start, log } = bossTree();
    boss.on('calm', {
      update(visit) {
        jump(visit, stateOf(legs, 'run'));
        jump(visit, stateOf(legs, 'walk'));
      },
    });
    start();

    boss.update();

    expect(log()).toBe('~calm ~walk ~rest -walk +run -run +walk');
  });
});

describe('a jump during a tick', () => {
  it('is made at once by a when rule above it, and the target gets the tick', () => {
    const { boss, legs, start, log } = bossTree();
    rules(boss).when('calm', always, stateOf(legs, 'run'));
    start();

    ticks(boss, 2);

    expect(log()).toBe('-walk +run ~calm ~run ~rest ~calm ~run ~rest');
  });

  it("skips the rest of the source's tick, and leaves a child once the others have ticked", () => {
    const { boss, legs, blows, start, log } = bossTree();
    rules(legs).when('walk', always, stateOf(blows, 'right'));
    start();

    boss.update();

    expect(log()).toBe(`~calm ~rest ${CALM_TO_RIGHT}`);
  });

  it('leaves a child by a timer, and carries its lateness to the target', () => {
    const { boss, legs, blows, start, log } = bossTree();
    rules(legs).after('walk', 0.75, stateOf(blows, 'right'));
    rules(blows).after('right', 1.25, 'left');
    start();

    boss.update();
    expect(log()).toBe(`~calm ~walk ~rest ${CALM_TO_RIGHT}`);
    boss.update();

    expect(log()).toBe('~rage ~combo ~right -right +left ~roar');
  });

  it("is the visit's one change, as its go would be", () => {
    const { boss, legs, start, log } = bossTree();
    const answers = [];
    legs.on('walk', {
      update: (visit) => void answers.push(jump(visit, stateOf(boss, 'dead')), visit.go('run')),
    });
    start();

    boss.update();

    expect(answers).toEqual([true, false]);
    expect(log()).toBe('~calm ~walk ~rest -rest -walk -calm +dead');
  });

  it('is dropped if its visit ends before its turn', () => {
    const { boss, legs, start, log } = bossTree();
    rules(legs).after('walk', 1, stateOf(boss, 'dead'));
    rules(boss).after('calm', 1, 'menu');
    start();

    boss.update();

    expect(log()).toBe('~calm ~walk ~rest -rest -walk -calm +menu');
  });

  it('goes sideways after the tick', () => {
    const { boss, legs, arms, start, log } = bossTree();
    rules(legs).when('walk', always, stateOf(arms, 'aim'));
    start();

    boss.update();

    expect(log()).toBe('~calm ~walk ~rest -rest +aim');
  });

  it('is judged again if it goes sideways', () => {
    const { boss, legs, arms, start, log } = bossTree();
    rules(legs).when('walk', always, stateOf(arms, 'aim'));
    rules(arms).after('rest', 1, 'aim');
    start();

    boss.update();

    expect(log()).toBe('~calm ~walk ~rest -rest +aim');
  });

  it('fires once per visit from a timer whose source stays', () => {
    const { boss, legs, start, paths } = bossTree();
    rules(boss).after('calm', 1, stateOf(legs, 'run'));
    start();
    boss.update();
    expect(paths()).toEqual(['calm/run', 'calm/rest']);

    jump(boss, stateOf(legs, 'walk'));
    boss.update();

    expect(paths()).toEqual(['calm/walk', 'calm/rest']);
  });
});

describe('a jump from a sequence', () => {
  it('ends the sequence with its visit, and brings its data', () => {
    const { boss, legs, blows, start, log, say, visitTo } = bossTree();
    sequence(legs, 'walk').wait(1).go(stateOf(blows, 'right'), 7).do(say('never'));
    start();

    boss.update();

    expect(log()).toBe(`~calm ~walk ~rest ${CALM_TO_RIGHT}`);
    expect(visitTo('right').data).toBe(7);
  });

  it('lets the sequence go on if its state stays', () => {
    const { boss, legs, start, log, say } = bossTree();
    const [run, walk] = [stateOf(legs, 'run'), stateOf(legs, 'walk')];
    sequence(boss, 'calm').wait(1).go(run).do(say('on')).go(walk).go('dead');
    start();

    boss.update();

    expect(log()).toBe('~calm on -walk +run -run +walk -rest -walk -calm +dead');
  });

  it('waits until the way is open', () => {
    const { boss, moves, blows, start, log } = bossTree();
    sequence(boss, 'dead').go(stateOf(blows, 'right'));
    moves.disable('combo');
    start('dead');
    boss.update();

    moves.enable('combo');
    boss.update();

    expect(log()).toBe('~dead ~dead -dead +rage +combo +right +roar');
  });
});

describe('a jump into a child that has not started yet', () => {
  it.each([
    { source: 'an enter hook', add: (boss, to) => boss.on('calm', (visit) => jump(visit, to)) },
    { source: 'a sequence', add: (boss, to) => sequence(boss, 'calm').go(to) },
  ])('waits its turn when it comes from $source', ({ add }) => {
    const { boss, legs, log } = bossTree();
    add(boss, stateOf(legs, 'run'));

    boss.start();

    expect(log()).toBe('+calm +walk +rest -walk +run');
  });
});

describe('an event that several regions take', () => {
  it("does not lose a later region's jump to an earlier region's change", () => {
    const { boss, legs, arms, start, log } = bossTree();
    rules(legs).onEvent('walk', 'hit', 'run');
    rules(arms).onEvent('rest', 'hit', stateOf(boss, 'dead'));
    start();

    send(boss, 'hit');

    expect(log()).toBe('-walk +run -rest -run -calm +dead');
  });

  it('is not offered to regions that an earlier jump has ended, or started again', () => {
    const { boss, legs, arms, start, log } = bossTree();
    rules(legs).onEvent('walk', 'hit', stateOf(boss, 'calm'), { reenter: true });
    rules(arms).onEvent('rest', 'hit', 'aim');
    start();

    send(boss, 'hit');

    expect(log()).toBe('-rest -walk -calm +calm +walk +rest');
  });

  it('reaches a later region in the state that a sideways jump has put it in', async () => {
    const { boss, legs, arms, start, log } = bossTree();
    const exit = gate();
    arms.on('rest', { exit: exit.hook });
    rules(legs).onEvent('walk', 'hit', stateOf(arms, 'aim'));
    rules(arms).onEvent('aim', 'hit', stateOf(boss, 'dead'));
    start();

    send(boss, 'hit');
    await exit.open();

    expect(log()).toBe('-rest +aim -aim -walk -calm +dead');
  });
});

describe('jump', () => {
  it('starts a machine that has not started, as go does', () => {
    const { boss, blows, log } = bossTree();

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe(`+calm +walk +rest ${CALM_TO_RIGHT}`);
  });

  it('does nothing for a stopped machine, an idle child or a visit that has ended', () => {
    const { boss, moves, start, log, visitTo } = bossTree({ make: createFSM });
    const dead = stateOf(boss, 'dead');
    start();
    boss.go('menu');
    log();

    expect(jump(visitTo('walk'), dead)).toBe(false);
    expect(jump(moves, dead)).toBe(false);
    boss.stop();
    expect(jump(boss, dead)).toBe(false);
    expect(log()).toBe('-menu');
  });

  it('keeps the spawns of one definition apart', () => {
    const child = defineFSM({ initial: 'x' });
    const parent = defineFSM({ initial: 'a' });
    nest(parent, 'a', child);
    rules(child).when('x', ({ context }) => context.isHit, stateOf(parent, 'b'));
    const crowd = [false, true, false].map((isHit) => parent.spawn({ isHit }));

    for (const machine of crowd) machine.update();

    expect(crowd.map(({ state }) => state)).toEqual(['a', 'b', 'a']);
  });

  it('refuses a target that stateOf did not make', () => {
    const { boss } = bossTree();

    expectMisuse(() => jump(boss, 'dead'), 'invalid-argument', /is "dead"\. Name it with stateOf/);
  });

  it('refuses an unknown state, or what is no machine, when it is named', () => {
    const { legs } = bossTree();

    expectMisuse(() => stateOf(legs, 'fly'), 'unknown-state', /legs: unknown state "fly"/);
    expectMisuse(() => stateOf({}, 'run'), 'invalid-argument', /createFSM or defineFSM/);
  });
});
