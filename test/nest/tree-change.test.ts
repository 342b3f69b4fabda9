import { createFSM } from 'enum-fsm';
import { jump, nest, onTreeChange, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded } from '../recorder.js';
import { CALM_TO_RIGHT, bossTree } from './boss.js';

const show = (paths) => `[${paths.map((path) => path.join('/')).join(' ')}]`;

/** A started boss, whose listener records the paths in brackets. */
function watched(options = {}) {
  const tree = bossTree({ make: createFSM, ...options });
  tree.start();
  const unsubscribe = onTreeChange(tree.boss, (paths) => tree.calls.push(show(paths)));
  return { ...tree, unsubscribe };
}

describe('onTreeChange', () => {
  it('is told once, after all the hooks of a jump', () => {
    const { boss, blows, log } = watched();

    jump(boss, stateOf(blows, 'right'));

    expect(log()).toBe(`${CALM_TO_RIGHT} [rage/combo/right rage/roar]`);
  });

  it('is told once of a tick in which two children change, and not of a quiet one', () => {
    const { boss, legs, arms, log } = watched();
    rules(legs).after('walk', 1, 'run');
    arms.on('rest', { update: ({ go }) => go('aim') });

    boss.update();
    expect(log()).toBe('~calm ~walk -walk +run ~rest -rest +aim [calm/run calm/aim]');
    boss.update();

    expect(log()).toBe('~calm ~run ~aim');
  });

  it('is told of a state that is entered again', () => {
    const { legs, log } = watched();

    legs.reenter('walk');

    expect(log()).toBe('-walk +walk [calm/walk calm/rest]');
  });

  it('is told of a change with an async exit when it arrives', async () => {
    const { boss, legs, log } = watched();
    const exit = gate();
    legs.on('walk', { exit: exit.hook });

    boss.go('dead');
    expect(log()).toBe('-rest -walk -calm');
    await exit.open();

    expect(log()).toBe('+dead [dead]');
  });

  it('is told of a stop, and of a silent restore', () => {
    const { boss, log } = watched();
    const snapshot = save(boss);

    boss.stop();
    restore(boss, snapshot, { silent: true });

    expect(log()).toBe('-rest -walk -calm [] [calm/walk calm/rest]');
  });

  it('is told again of a change that it makes itself', () => {
    const { boss, legs, log } = watched();
    onTreeChange(boss, () => boss.go('dead'));

    legs.go('run');

    expect(log()).toBe('-walk +run [calm/run calm/rest] -rest -run -calm +dead [dead]');
  });

  it('hears only of what is inside a child that it is given', () => {
    const { legs, arms, unsubscribe, calls, log } = watched();
    unsubscribe();
    onTreeChange(legs, (paths) => calls.push(show(paths)));

    arms.go('aim');
    legs.go('run');

    expect(log()).toBe('-rest +aim -walk +run [run]');
  });

  it('reports what a listener throws, and tells the others', () => {
    const onError = vi.fn();
    const { boss, legs } = watched({ onError });
    const later = vi.fn();
    onTreeChange(boss, fails('broken'));
    onTreeChange(boss, later);

    legs.go('run');

    expect(onError.mock.calls.map(([error]) => error.message)).toEqual(['broken']);
    expect(later).toHaveBeenCalledTimes(1);
  });

  it('refuses a listener that is no function', () => {
    expectMisuse(() => onTreeChange(createFSM(), 5), 'invalid-hook', /the listener is 5/);
  });
});

describe('a deep store', () => {
  it('gives one new value for a whole jump, and one for a change of a child', () => {
    const { boss, blows, start } = bossTree();
    const seen = [];
    start();
    toStore(boss, { deep: true }).subscribe(({ paths }) => seen.push(show(paths)));

    jump(boss, stateOf(blows, 'right'));
    jump(boss, stateOf(blows, 'left'));

    expect(seen).toEqual([
      '[calm/walk calm/rest]',
      '[rage/combo/right rage/roar]',
      '[rage/combo/left rage/roar]',
    ]);
  });

  it('keeps its value while the paths stay the same', () => {
    const { boss, legs } = watched();
    const store = toStore(boss, { deep: true });
    const before = store.get();

    legs.reenter('walk');
    boss.update();

    expect(store.get()).toBe(before);
  });

  it('shows the old paths, and the pending state, during an async exit', () => {
    const { boss, legs } = watched();
    const seen = [];
    legs.on('walk', { exit: gate().hook });
    toStore(boss, { deep: true }).subscribe((value) => seen.push(value));

    boss.go('dead');

    expect(seen.map(({ pending }) => pending)).toEqual([undefined, 'dead']);
    expect(show(seen[1].paths)).toBe('[calm/walk calm/rest]');
  });

  it('has no paths before the machine starts', () => {
    const { boss } = bossTree();

    expect(toStore(boss, { deep: true }).get()).toEqual({ state: 'calm', paths: [] });
  });
});

describe('a deep store that subscribes in the middle of a step', () => {
  it('hears of the rest of that step, beside an earlier store', () => {
    const { fsm, child } = recorded();
    const heard = [];
    const listen = () =>
      void toStore(fsm, { deep: true }).subscribe(({ state }) => heard.push(state));
    nest(fsm, 'a', child('x'));
    toStore(fsm.start()).subscribe(() => undefined);
    fsm.on('b', { enter: listen }).on('b', { enter: ({ go }) => go('c') });

    fsm.go('b');

    expect(heard).toEqual(['b', 'c']);
  });
});

it('lets a subscriber move a machine when it hears that a new one has been restored', () => {
  const fsm = createFSM({ initial: 'a' });
  const unstarted = save(fsm);
  fsm.go('b');
  toStore(fsm).subscribe(({ state }) => state === 'a' && !fsm.running && fsm.go('c'));

  restore(fsm, unstarted);

  expect(fsm.state).toBe('c');
});

it('does not tell a tree listener that an earlier one has just removed', () => {
  const parent = createFSM({ initial: 'a' });
  const heard = [];
  onTreeChange(parent.start(), () => remove());
  const remove = onTreeChange(parent, (paths) => heard.push(paths));

  parent.go('b');

  expect(heard).toEqual([]);
});
