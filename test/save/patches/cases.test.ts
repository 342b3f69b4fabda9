import { createFSM, defineFSM } from 'enum-fsm';
import { onTransition, task } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { during } from 'enum-fsm/during';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { buffer, cooldown, cooldownLeft, realtime } from 'enum-fsm/timing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { flush, gate, recorder, ticks } from '../../recorder.js';
import { expectRefusal, forever, onDisk } from './on-disk.js';

afterEach(() => void vi.useRealTimers());

describe('a task', () => {
  it.each([
    ['onTransition', ({ fsm }, hook) => onTransition(fsm, 'loading', 'done', hook)],
    ["a child's listener", ({ spinner }, hook) => spinner.onChange((to) => to ?? hook())],
  ])('that is saved from %s as it finishes still reaches done', async (_, listen) => {
    const make = () => {
      const [fsm, spinner] = [createFSM({ initial: 'loading' }), createFSM({ initial: 'spin' })];
      task(fsm, 'loading', async () => 'map', { done: 'done' });
      nest(fsm, 'loading', spinner);
      return { fsm, spinner };
    };
    const [original, copy] = [make(), make()];
    let snapshot;
    listen(original, () => void (snapshot = onDisk(original.fsm)));
    listen(copy, () => undefined);
    await original.fsm.start().settled();

    restore(copy.fsm, snapshot);
    await flush();

    expect([copy.fsm.state, copy.fsm.dataIn('done')]).toEqual(['done', 'map']);
  });

  it('runs again after a reload has added an enter action', async () => {
    const { say, log } = recorder();
    const fsm = createFSM();
    const load = (enter) =>
      loadChart(
        fsm,
        { version: 1, initial: 'loading', states: { loading: { enter }, done: {} } },
        { actions: { Spin: say('spin'), Beep: say('beep') } },
      );
    const work = vi.fn().mockImplementationOnce(forever).mockResolvedValue('map');
    load(['Spin']);
    task(fsm, 'loading', work, { done: 'done' });
    fsm.start();
    load(['Spin', 'Beep']);

    restore(fsm, save(fsm));
    await flush();

    expect([fsm.state, work.mock.calls.length, log()]).toEqual(['done', 2, 'spin']);
  });

  it.each([
    ['a sound hook', (fsm) => fsm.on('dead', { enter: () => undefined })],
    ['a during', (fsm) => during(fsm, 'dead', () => undefined)],
  ])('runs again, and no finished hook does, when %s is added before it', async (_, add) => {
    const { say, log } = recorder();
    const make = (work, patch) => {
      const fsm = createFSM({ initial: 'dead' });
      patch?.(fsm);
      fsm.on('dead', { enter: say('lose a life') });
      task(fsm, 'dead', work, { done: 'alive' });
      return fsm;
    };
    const snapshot = onDisk(make(forever).start());
    const respawn = gate();
    const patched = make(respawn.hook, add);

    restore(patched, snapshot);
    await respawn.open();

    expect([patched.state, log()]).toEqual(['alive', 'lose a life']);
  });
});

describe('a patch', () => {
  it('that inserts a timer before one that has paid gives one reward, and fires the new timer', () => {
    const { say, log } = recorder();
    const [chest, patched] = [createFSM({ initial: 'open' }), createFSM({ initial: 'open' })];
    rules(chest).after('open', 1, say('reward'));
    rules(patched).after('open', 3, say('sparkle')).after('open', 1, say('reward'));
    chest.update(2);

    restore(patched, onDisk(chest));
    ticks(patched, 3);

    expect(log()).toBe('reward sparkle');
  });

  it('that inserts a computed delay of 30 days before one of 3 leaves each its own', () => {
    const { say, log } = recorder();
    const [order, patched] = [createFSM({ initial: 'unpaid' }), createFSM({ initial: 'unpaid' })];
    rules(order).after('unpaid', () => 3, say('remind'));
    rules(patched)
      .after('unpaid', () => 30, 'cancelled')
      .after('unpaid', () => 3, say('remind'));
    order.update(1);

    restore(patched, onDisk(order));

    ticks(patched, 2);
    expect([patched.state, log()]).toEqual(['unpaid', 'remind']);
    ticks(patched, 26);
    expect(patched.state).toBe('unpaid');
    patched.update(1);
    expect([patched.state, log()]).toEqual(['cancelled', '']);
  });

  it.each([
    ['swaps two named regions', ['right', 'left'], ['down', 'up']],
    ['adds a named region', ['tail', 'left', 'right'], ['idle', 'up', 'down']],
  ])('that %s leaves each its state', (_, names, states) => {
    const make = (limbs) => {
      const body = createFSM({ initial: 'alive' });
      const children = limbs.map((name) =>
        createFSM({ name, states: ['idle', 'up', 'down'], initial: 'idle' }),
      );
      for (const child of children) nest(body, 'alive', child);
      return [body, ...children];
    };
    const [body, left, right] = make(['left', 'right']);
    body.start();
    left.go('up');
    right.go('down');
    const [patched] = make(names);

    restore(patched, onDisk(body));
    patched.update(0);

    expect(activePaths(patched)).toEqual(states.map((state) => ['alive', state]));
  });

  it('that inserts a sequence of the same shape gives one reward', () => {
    const { say, log } = recorder();
    const [chest, patched] = [createFSM({ initial: 'open' }), createFSM({ initial: 'open' })];
    sequence(chest, 'open').wait(1).do(say('reward'));
    sequence(patched, 'open').wait(3).do(say('sparkle'));
    sequence(patched, 'open').wait(1).do(say('reward'));
    chest.update(2);

    restore(patched, onDisk(chest));
    ticks(patched, 5);

    expect(log()).toBe('reward sparkle');
  });

  it('that renames a state which only a rule leads to is refused', () => {
    const make = (end) => {
      const fsm = createFSM({ name: 'bomb', initial: 'lit' });
      rules(fsm).after('lit', 1, end);
      return fsm;
    };
    const bomb = make('gone');
    bomb.update(1);

    expectRefusal(make('exploded'), onDisk(bomb), ['bomb', 'gone', 'renamed']);
  });

  it('that removes the state which is only the saved from loads', () => {
    const game = createFSM({ states: ['title', 'tutorial', 'level'], initial: 'title' });
    game.go('tutorial');
    game.go('level');
    const patched = createFSM({ states: ['title', 'level'], initial: 'title' });

    restore(patched, onDisk(game));

    expect([patched.state, patched.previous]).toEqual(['level', undefined]);
  });

  it('that adds history to an idle child, whose state had data, starts it as usual', () => {
    const make = (options) => {
      const game = createFSM({ states: ['shop', 'map'], initial: 'shop' });
      const till = createFSM({ states: ['browsing', 'buying'], initial: 'browsing' });
      nest(game, 'shop', till, options);
      return { game, till };
    };
    const { game, till } = make({});
    game.start();
    till.go('buying', { item: 'sword' });
    game.go('map');
    const patched = make({ history: true });

    restore(patched.game, onDisk(game));
    patched.game.go('shop');

    expect(patched.till.state).toBe('browsing');
  });

  it('that removes a buffer and a cooldown leaves nothing of them', () => {
    vi.useFakeTimers();
    const make = () => {
      const fsm = defineFSM({ states: ['fall', 'idle', 'dash', 'jump'], initial: 'dash' });
      rules(fsm).onEvent('idle', 'jump', 'jump');
      return fsm;
    };
    const released = make();
    buffer(released, 'jump', 5);
    cooldown(released, 'dash', 5);
    const player = released.spawn();
    player.go('fall');
    send(player, 'jump');
    const patched = make().spawn();

    restore(patched, onDisk(player));
    const cancel = realtime(patched);
    const timers = vi.getTimerCount();
    cancel();

    expect([timers, cooldownLeft(patched, 'dash'), patched.can('dash')]).toEqual([0, 0, true]);
    patched.go('idle');
    patched.update(0);
    expect(patched.state).toBe('idle');
    patched.reset();
    expect(save(patched)).toEqual(save(make().spawn()));
  });
});
