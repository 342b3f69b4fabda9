import { createFSM, defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { hydrate, restore } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { flush, recorder, ticks } from '../../recorder.js';
import { expectRefusal, forever, onDisk } from './on-disk.js';

const PLACE = ['chest', 'open'];

const newChest = (options) => createFSM({ name: 'chest', initial: 'open', ...options });

describe('a timer', () => {
  /** Each timer is `[delay, word, label?]`, and records its word with the time. */
  function chestWith(...timers) {
    const { calls, log } = recorder();
    const chest = newChest();
    for (const [delay, word, label] of timers)
      rules(chest).after('open', delay, ({ time }) => void calls.push(`${word}@${time}`), {
        label,
      });
    return { chest, log };
  }

  function savedAt(time, ...timers) {
    const { chest } = chestWith(...timers);
    ticks(chest, time);
    return onDisk(chest);
  }

  function firedAfter(snapshot, ...timers) {
    const { chest, log } = chestWith(...timers);
    restore(chest, snapshot);
    ticks(chest, 10);
    return log();
  }

  const expectMisfit = (snapshot, timers, ...parts) =>
    expectRefusal(chestWith(...timers).chest, snapshot, [...PLACE, /timer/, 'restart', ...parts]);

  it('is known by its label, whatever its place and delay', () => {
    const snapshot = savedAt(2, [1, 'gold', 'pay'], [5, 'dust', 'fade']);

    expect(firedAfter(snapshot, [1, 'dust', 'fade'], [4, 'bell'], [5, 'gold', 'pay'])).toBe(
      'dust@3 bell@4',
    );
  });

  it('keeps the delay that it drew under its label', () => {
    const snapshot = savedAt(1, [() => 3, 'a', 'first'], [() => 6, 'b', 'second']);

    expect(
      firedAfter(
        snapshot,
        [() => 9, 'b', 'second'],
        [() => 4, 'c', 'third'],
        [() => 9, 'a', 'first'],
      ),
    ).toBe('a@3 c@4 b@6');
  });

  it.each([
    ['another label', [1, 'gold', 'reward']],
    ['no label', [1, 'gold']],
  ])('does not hand its progress to one with %s', (_, timer) => {
    expectMisfit(savedAt(2, [1, 'gold', 'pay']), [timer], 'pay');
  });

  it('without a label does not hand its progress to a new one that has one', () => {
    expectMisfit(savedAt(2, [1, 'gold']), [
      [1, 'bell', 'ring'],
      [3, 'gold'],
    ]);
  });

  it('may gain a label, if nothing without one could be it', () => {
    const snapshot = savedAt(2, [1, 'gold'], [5, 'dust']);

    expect(firedAfter(snapshot, [5, 'dust'], [4, 'bell', 'ring'], [1, 'gold', 'pay'])).toBe(
      'bell@4 dust@5',
    );
  });

  it('is a misfit when one that looks the same has been added', () => {
    const timers = [
      [1, 'bell'],
      [1, 'gold'],
    ];

    expectMisfit(savedAt(2, [1, 'gold']), timers, 'Put that timer back as it was');
  });

  it('is the first of those with its label when one has been added', () => {
    expect(firedAfter(savedAt(2, [1, 'a', 'pay']), [1, 'a', 'pay'], [4, 'b', 'pay'])).toBe('b@4');
  });

  it('is known by its delay when only others have changed places', () => {
    const snapshot = savedAt(2, [9, 'c'], [1, 'a'], [5, 'b']);

    expect(firedAfter(snapshot, [9, 'c'], [5, 'b'], [1, 'a'])).toBe('b@5 c@9');
  });

  it('goes by order among those with its label', () => {
    const snapshot = savedAt(2, [1, 'a', 'pay'], [5, 'b', 'pay']);

    expect(firedAfter(snapshot, [4, 'new'], [7, 'a', 'pay'], [6, 'b', 'pay'])).toBe('new@4 b@6');
  });

  it('is known by its fixed delay', () => {
    const snapshot = savedAt(2, [1, 'a'], [5, 'b']);

    expect(firedAfter(snapshot, [5, 'b'], [4, 'new'], [1, 'a'])).toBe('new@4 b@5');
  });

  it('is known by its target', () => {
    const [chest, patched] = [newChest(), newChest()];
    rules(chest)
      .after('open', () => 8, 'shut')
      .after('open', () => 4, 'gone');
    rules(patched)
      .after('open', () => 20, 'gone')
      .after('open', () => 20, 'shut');
    chest.update(1);

    restore(patched, onDisk(chest));
    ticks(patched, 3);

    expect(patched.state).toBe('gone');
  });

  it('is known by the name of a numeric target', () => {
    const make = (states, ...timers) => {
      const fsm = createFSM({ states, initial: states.Open });
      for (const [delay, name] of timers) rules(fsm).after(states.Open, () => delay, states[name]);
      return fsm;
    };
    const chest = make({ Open: 0, Shut: 1, Gone: 2 }, [8, 'Shut'], [4, 'Gone']);
    const patched = make({ Open: 0, Gone: 1, Shut: 2 }, [20, 'Gone'], [20, 'Shut']);
    chest.update(1);

    restore(patched, onDisk(chest));
    ticks(patched, 3);

    expect(patched.state).toBe(1);
  });

  it('goes by order when it has been tuned', () => {
    expect(firedAfter(savedAt(2, [1, 'a'], [5, 'b']), [3, 'a'], [5, 'b'])).toBe('b@5');
  });

  it('goes by order when all have been tuned', () => {
    expect(firedAfter(savedAt(2, [1, 'a'], [5, 'b']), [3, 'a'], [6, 'b'])).toBe('b@6');
  });

  it('does not go by order when the count has changed', () => {
    expectMisfit(savedAt(2, [1, 'a'], [5, 'b']), [
      [3, 'a'],
      [5, 'b'],
      [7, 'new'],
    ]);
  });

  it('does not go by order when one that is recognised has moved', () => {
    expectMisfit(savedAt(2, [1, 'a'], [5, 'b']), [
      [5, 'b'],
      [9, 'new'],
    ]);
  });

  it.each([
    ['has fired', 1],
    ['has drawn its delay', () => 5],
  ])('that %s and is gone is a misfit', (_, delay) => {
    expectMisfit(savedAt(2, [delay, 'a']), []);
  });

  it('that had made no progress may go', () => {
    expect(firedAfter(savedAt(2, [5, 'b', 'fade'], [6, 'c'], [1, 'a']), [1, 'a'])).toBe('');
  });

  it("that is new counts from the visit's start", () => {
    expect(firedAfter(savedAt(4), [2, 'overdue'], [6, 'fixed'], [() => 7, 'drawn'])).toBe(
      'overdue@5 fixed@6 drawn@7',
    );
  });

  it('is matched in a paused state', () => {
    const { chest } = chestWith([1, 'a']);
    chest.update(2);
    push(chest, 'menu');
    const patched = chestWith([4, 'new'], [1, 'a']);

    restore(patched.chest, onDisk(chest));
    pop(patched.chest);
    ticks(patched.chest, 5);

    expect(patched.log()).toBe('new@4');
  });
});

describe('a region', () => {
  /** Each region is `[name, initial]`. */
  function chestWith(...regions) {
    const chest = newChest();
    const children = regions.map(([name, initial]) =>
      createFSM({ name, initial, states: ['a', 'b', 'c', 'x', 'y'] }),
    );
    for (const child of children) nest(chest, 'open', child);
    return { chest, children };
  }

  /** The first region is saved in `x`, and the second in `y`. */
  function saved(...regions) {
    const { chest, children } = chestWith(...regions);
    chest.start();
    children.forEach((child, index) => child.go('xy'[index]));
    return onDisk(chest);
  }

  function statesAfter(snapshot, ...regions) {
    const { chest, children } = chestWith(...regions);
    restore(chest, snapshot);
    chest.update(0);
    return children.map(({ state }) => state).join(' ');
  }

  const [A, B, C] = ['a', 'b', 'c'].map((initial) => [undefined, initial]);

  it('is known by its name, whatever its place and initial state', () => {
    const snapshot = saved(['lid', 'a'], ['lock', 'b']);

    expect(statesAfter(snapshot, ['lock', 'a'], ['lid', 'b'])).toBe('y x');
  });

  it('goes by order among those with its name', () => {
    const snapshot = saved(['hinge', 'a'], ['hinge', 'a']);

    expect(statesAfter(snapshot, ['lid', 'a'], ['hinge', 'a'], ['hinge', 'a'])).toBe('a x y');
  });

  it('is known by its initial state', () => {
    expect(statesAfter(saved(A, B), B, C, A)).toBe('y c x');
  });

  it('goes by order when its initial state has changed', () => {
    expect(statesAfter(saved(A, B), C, B)).toBe('x y');
  });

  it('that is new starts', () => {
    expect(statesAfter(saved(), A, ['lid', 'b'])).toBe('a b');
  });

  it.each([
    ['it is gone', [['lid', 'a']], [], ['lid']],
    ['its name has changed', [['lid', 'a']], [['cover', 'a']], ['lid']],
    ['it has changed, and so has the count', [A], [B, C], []],
    ['it has changed, and another has moved', [A, B], [B, C], []],
  ])('is a misfit when %s', (_, before, after, parts) => {
    expectRefusal(chestWith(...after).chest, saved(...before), [
      ...PLACE,
      /region|child/,
      'restart',
      ...parts,
    ]);
  });

  it('keeps its history when it has moved while idle', () => {
    const make = (...names) => {
      const chest = newChest({ states: ['open', 'shut'] });
      const children = names.map((name) => createFSM({ name, initial: 'a', states: ['a', 'x'] }));
      for (const child of children) nest(chest, 'open', child, { history: true });
      return [chest, ...children];
    };
    const [chest, lid] = make('lid', 'lock');
    chest.start();
    lid.go('x');
    chest.go('shut');
    const [patched] = make('lock', 'lid');

    restore(patched, onDisk(chest));
    patched.go('open');

    expect(activePaths(patched).map((path) => path[1])).toEqual(['a', 'x']);
  });
});

describe('a task', () => {
  /** A task for each target. One that leads to `failing` fails at once, and the others never end. */
  function chestWith(targets, failing) {
    const { calls, log } = recorder();
    const chest = newChest({ onError: () => undefined });
    for (const done of targets) {
      const work = () => (
        calls.push(done),
        done === failing ? Promise.reject(new Error('jammed')) : forever()
      );
      task(chest, 'open', work, { done });
    }
    return { chest, log };
  }

  async function saved(targets, failing) {
    const { chest } = chestWith(targets, failing);
    chest.start();
    await flush();
    return onDisk(chest);
  }

  function runAfter(snapshot, targets) {
    const { chest, log } = chestWith(targets);
    restore(chest, snapshot);
    ticks(chest, 2);
    return log();
  }

  it('is known by its done', async () => {
    expect(runAfter(await saved(['a', 'b'], 'a'), ['b', 'a'])).toBe('b');
  });

  it('goes by order when its done has changed', async () => {
    expect(runAfter(await saved(['a', 'b'], 'a'), ['c', 'd'])).toBe('d');
  });

  it('that is new starts', async () => {
    expect(runAfter(await saved([]), ['a'])).toBe('a');
  });

  it('that had ended does not run, though a new one does', async () => {
    expect(runAfter(await saved(['a'], 'a'), ['b', 'a'])).toBe('b');
  });

  it('that hydrate skipped does not run, though a new one does', () => {
    const { chest } = chestWith(['a']);
    hydrate(chest, { state: 'open' });

    expect(runAfter(onDisk(chest), ['a'])).toBe('');
    expect(runAfter(onDisk(chest), ['b', 'a'])).toBe('b');
  });

  it.each([
    ['it is gone', ['a'], []],
    ['it has changed, and so has the count', ['a'], ['b', 'c']],
    ['it has changed, and another has moved', ['a', 'b'], ['b', 'c']],
  ])('that was running is a misfit when %s', async (_, before, after) => {
    expectRefusal(chestWith(after).chest, await saved(before), [...PLACE, /task/, 'restart']);
  });
});

describe('a sequence', () => {
  /** Each script is given the steps, and `say`, which records a word with the time. */
  function chestWith(...scripts) {
    const { calls, log } = recorder();
    const chest = newChest({ states: ['open', 'shut', 'gone'] });
    const say =
      (word) =>
      ({ time }) =>
        void calls.push(`${word}@${time}`);
    for (const script of scripts) script(sequence(chest, 'open'), say);
    return { chest, log };
  }

  function savedAt(time, ...scripts) {
    const { chest } = chestWith(...scripts);
    ticks(chest, time);
    return onDisk(chest);
  }

  function saidAfter(snapshot, ...scripts) {
    const { chest, log } = chestWith(...scripts);
    restore(chest, snapshot);
    ticks(chest, 10);
    return log();
  }

  const later = (delay, word) => (steps, say) => steps.wait(delay).do(say(word));

  it('is known by the kinds of its steps', () => {
    const greet = (steps, say) => steps.do(say('hello')).wait(5).do(say('bye'));

    expect(saidAfter(savedAt(2, later(1, 'a'), greet), greet, later(1, 'a'))).toBe('bye@5');
  });

  it('is known by its fixed durations', () => {
    expect(saidAfter(savedAt(2, later(1, 'a'), later(5, 'b')), later(5, 'b'), later(1, 'a'))).toBe(
      'b@5',
    );
  });

  it('is known by its targets', () => {
    const leave = (to, delay) => (steps) => steps.wait(() => delay).go(to);
    const { chest } = chestWith(leave('gone', 20), leave('shut', 20));

    restore(chest, savedAt(1, leave('shut', 8), leave('gone', 4)));
    ticks(chest, 3);

    expect(chest.state).toBe('gone');
  });

  it('goes by order when it has been tuned, and its wait keeps its length', () => {
    expect(saidAfter(savedAt(2, later(1, 'a'), later(5, 'b')), later(3, 'a'), later(9, 'b'))).toBe(
      'b@5',
    );
  });

  it('that is new starts from its first step', () => {
    const greet = (steps, say) => steps.do(say('hello')).wait(3).do(say('bye'));

    expect(saidAfter(savedAt(2, later(1, 'a')), greet, later(1, 'a'))).toBe('hello@2 bye@5');
  });

  it.each([
    ['it is gone', []],
    ['it has gained a step', [(steps, say) => later(5, 'a')(steps, say).wait(1)]],
    ['it has been tuned, and the count has changed', [later(6, 'a'), later(7, 'new')]],
  ])('is a misfit when %s', (_, scripts) => {
    expectRefusal(chestWith(...scripts).chest, savedAt(2, later(5, 'a')), [
      ...PLACE,
      /sequence/,
      'restart',
    ]);
  });
});

describe('an unfinished hook', () => {
  /** An enter hook for each word. That of `slow` never ends. */
  function chestWith(...words) {
    const { calls, log } = recorder();
    const chest = newChest();
    for (const word of words)
      chest.on('open', {
        enter: () => (calls.push(word), word === 'slow' ? forever() : undefined),
      });
    return { chest, log };
  }

  const saved = (...words) => onDisk(chestWith(...words).chest.start(), { rerun: true });

  it('goes by order while the count is the same', () => {
    const { chest, log } = chestWith('pay more', 'slow', 'ring');

    restore(chest, saved('pay', 'slow', 'beep'));

    expect(log()).toBe('slow');
  });

  it.each([
    ['added before it', ['beep', 'pay', 'slow']],
    ['added after it', ['pay', 'slow', 'beep']],
    ['removed', ['slow']],
  ])('is a misfit when a hook is %s', (_, words) => {
    const { chest, log } = chestWith(...words);

    expectRefusal(chest, saved('pay', 'slow'), [
      ...PLACE,
      'the number of enter hooks has changed',
      'Put the hooks back',
      'restart',
    ]);
    expect(log()).toBe('');
  });

  it('is not disturbed by a new task before it', () => {
    const { calls, log } = recorder();
    const chest = newChest();
    task(chest, 'open', () => (calls.push('task'), forever()), { done: 'shut' });
    chest.on('open', { enter: () => (calls.push('slow'), forever()) });

    restore(chest, saved('slow'));

    expect(log()).toBe('task slow');
  });

  it('is the only kind of hook that matters', () => {
    const { chest, log } = chestWith('beep', 'slow', 'pay');

    restore(chest, saved('pay'));
    chest.update(1);

    expect(log()).toBe('');
  });
});

describe("a strategy's weight", () => {
  /** Each list of states is one call of `strategies`. */
  function wolfWith(states, ...calls) {
    const wolf = createFSM({ states, initial: 'rest', context: { health: 1 } });
    const strategy = { score: () => 0, feedback: ({ context }) => context.health };
    for (const call of calls)
      strategies(wolf, Object.fromEntries(call.map((state) => [state, strategy])));
    return wolf;
  }

  function weightsAfter(patched) {
    const wolf = wolfWith(['rest', 'hunt', 'patrol'], ['hunt', 'patrol']);
    wolf.go('hunt');
    wolf.context.health = 0.5;
    wolf.go('rest');
    restore(patched, onDisk(wolf));
    return Object.fromEntries(scoresOf(patched).map(({ state, weight }) => [state, weight]));
  }

  const ALL = ['rest', 'hunt', 'patrol', 'flee', 'hide'];

  it('stays with its state when strategies are added and moved', () => {
    expect(weightsAfter(wolfWith(ALL, ['flee', 'patrol', 'hunt']))).toEqual({
      flee: 1,
      patrol: 1,
      hunt: 0.5,
    });
  });

  it('stays with its state when a call is inserted', () => {
    const patched = wolfWith(ALL, ['flee', 'hide'], ['hunt', 'patrol']);

    expect(weightsAfter(patched)).toEqual({ flee: 1, hide: 1, hunt: 0.5, patrol: 1 });
  });

  it.each([
    ['its strategy', () => wolfWith(ALL, ['flee', 'patrol']), { flee: 1, patrol: 1 }],
    ['its state', () => wolfWith(['rest', 'patrol'], ['patrol']), { patrol: 1 }],
    ['the whole call', () => wolfWith(ALL), {}],
  ])('is dropped when %s is gone', (_, make, weights) => {
    expect(weightsAfter(make())).toEqual(weights);
  });
});

describe('what only refers to something that is gone', () => {
  it('is dropped if it is a from, in a child or on a stack', () => {
    const make = (...extra) => {
      const chest = newChest({ states: ['open', 'shut', 'menu', ...extra] });
      const lid = createFSM({ states: ['up', 'down', ...extra], initial: 'up' });
      nest(chest, 'shut', lid);
      return { chest, lid };
    };
    const { chest, lid } = make('stuck');
    for (const state of ['stuck', 'shut']) chest.go(state);
    for (const state of ['stuck', 'down']) lid.go(state);
    push(chest, 'menu');
    const patched = make();

    restore(patched.chest, onDisk(chest));
    pop(patched.chest);

    expect([activePaths(patched.chest), patched.lid.previous]).toEqual([
      [['shut', 'down']],
      undefined,
    ]);
  });

  it.each([
    [
      'state',
      (chest) =>
        nest(chest, 'open', defineFSM({ states: ['up'], initial: 'up' }), { history: true }),
      ['open', 'up'],
    ],
    ['region', () => undefined, ['open']],
  ])('is dropped if it is the history of a %s', (_, describeChild, path) => {
    const [chest, patched] = [0, 1].map(() => newChest({ states: ['open', 'shut'] }));
    const lid = createFSM({ states: ['up', 'stuck'], initial: 'up' });
    nest(chest, 'open', lid, { history: true });
    describeChild(patched);
    chest.start();
    lid.go('stuck');
    chest.go('shut');

    restore(patched, onDisk(chest));
    patched.go('open');

    expect(activePaths(patched)).toEqual([path]);
  });

  it("is dropped if it is an idle child, whose parent's state is gone", () => {
    const chest = newChest({ states: ['open', 'stuck', 'shut'] });
    nest(chest, 'stuck', defineFSM({ initial: 'creak' }), { history: true });
    for (const state of ['stuck', 'open', 'shut']) chest.go(state);
    const patched = newChest({ states: ['open', 'shut'] });

    restore(patched, onDisk(chest));

    expect(patched.state).toBe('shut');
  });

  it('is dropped if it is a cooldown, and the others are kept', () => {
    const make = (...moves) => {
      const fsm = createFSM({ states: ['idle', ...moves], initial: 'idle' });
      for (const move of moves) cooldown(fsm, move, 5);
      return fsm;
    };
    const [player, patched] = [make('dash', 'roll'), make('roll')];
    for (const state of ['dash', 'roll', 'idle']) player.go(state);
    player.update(2);

    restore(patched, onDisk(player));

    expect(cooldownLeft(patched, 'roll')).toBe(3);
  });

  it('is dropped if it is a buffered event, and the others are kept', () => {
    const { say, log } = recorder();
    const make = (...buffered) => {
      const fsm = createFSM({ initial: 'fall' });
      rules(fsm).onEvent('idle', 'jump', say('jump')).onEvent('idle', 'punch', say('punch'));
      for (const event of buffered) buffer(fsm, event, 5);
      return fsm;
    };
    const [player, patched] = [make('jump', 'punch'), make('punch')];
    for (const event of ['jump', 'punch']) send(player, event);

    restore(patched, onDisk(player));
    patched.go('idle');
    ticks(patched, 2);

    expect(log()).toBe('punch');
  });
});
