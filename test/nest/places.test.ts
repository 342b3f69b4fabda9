// Which machine a jump means, where one definition is nested in several places.
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { activePaths, childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { build } from 'esbuild';
import { describe, expect, it, vi } from 'vitest';
import { ROOT } from '../compiler.js';
import { expectMisuse, recorded, ticks, visits } from '../recorder.js';

const pathsOf = (machine) => activePaths(machine).map((path) => path.join('/'));

/** A root in `a`, and a gun that is nested under each of these states. */
function gunsUnder(states, options = {}) {
  const tools = recorded(options);
  const gun = tools.record(defineFSM({ name: 'gun', initial: 'idle' }));
  for (const state of states) nest(tools.fsm, state, gun);
  return { ...tools, gun, fire: stateOf(gun, 'fire') };
}

function family(options = {}) {
  const fsm = createFSM({ initial: 'a' });
  const child = defineFSM({ initial: 'x' });
  nest(fsm, 'a', child, options);
  return { fsm, child };
}

describe('a definition that is nested in several places', () => {
  it('is the nearest one, even if a farther one is active', () => {
    const { fsm, gun, fire, child, start, log } = gunsUnder(['b']);
    const middle = child('x');
    nest(fsm, 'a', middle);
    nest(middle, 'x', gun);
    start();

    jump(fsm, fire);

    expect(log()).toBe('-idle -x -a +b +fire');
  });

  it("is the source's own machine before any other", () => {
    const { fsm, gun, fire, start } = gunsUnder(['a', 'a']);
    const all = visits(gun);
    start();

    jump(all[1], fire);

    expect(pathsOf(fsm)).toEqual(['a/idle', 'a/fire']);
  });

  it('is the active one among the nearest', () => {
    const { fsm, fire, start, log } = gunsUnder(['b', 'a', 'c']);
    start();

    jump(fsm, fire);

    expect(log()).toBe('-idle +fire');
  });

  it('is an error that names the places if none of them is active', () => {
    const { fsm, fire, start, log } = gunsUnder(['b', 'c']);
    start();

    expectMisuse(() => jump(fsm, fire), 'invalid-nesting', /"gun" .* 2 places, under "b" and "c"/);
    expect(log()).toBe('');
  });

  it('is an error if several of them are active', () => {
    const { fsm, fire, start } = gunsUnder(['a', 'a']);
    start();

    expectMisuse(() => jump(fsm, fire), 'invalid-nesting', /in 2 places, under "a"\./);
  });

  it('names the places from the root down', () => {
    const { fsm, gun, fire, child, start } = gunsUnder([]);
    const middle = child('x');
    const all = visits(middle);
    nest(fsm, 'a', middle);
    nest(middle, 'y', gun);
    nest(middle, 'z', gun);
    start();

    expectMisuse(() => jump(all[0], fire), 'invalid-nesting', /under "a\/y" and "a\/z"/);
  });
});

describe('a machine that is not in the tree', () => {
  it('is refused before the jump starts anything', () => {
    const { fsm, fire } = gunsUnder([]);

    expectMisuse(() => jump(fsm, fire), 'invalid-nesting', /"gun" is not in this tree\. Nest it/);
    expect(fsm.running).toBe(false);
  });

  it('is reported by a rule, and the tick goes on', () => {
    const onError = vi.fn();
    const { fsm, fire, start, log } = gunsUnder([], { onError });
    rules(fsm).when('a', () => true, fire);
    start();

    fsm.update();

    expect(onError.mock.calls.map(([error]) => error.code)).toEqual(['invalid-nesting']);
    expect(log()).toBe('~a');
  });
});

describe('a queued jump whose target has become unclear', () => {
  it.each(['visit', 'machine'])('is reported, and the queue goes on, if a %s asked', (asker) => {
    const onError = vi.fn();
    const { fsm, gun, fire, start, log } = gunsUnder(['a'], { onError });
    fsm.on('a', {
      update(visit) {
        jump(asker === 'visit' ? visit : fsm, fire);
        fsm.go('b');
        nest(fsm, 'a', gun);
      },
    });
    start();

    fsm.update();

    expect(onError.mock.calls.map(([error]) => error.code)).toEqual(['invalid-nesting']);
    expect(log()).toBe('~a +idle ~idle ~idle -idle -idle -a +b');
  });
});

describe('a when rule that has searched the tree', () => {
  /** The rule is polled once while its guard is false. */
  function polled(tools, target) {
    const guard = vi.fn(() => false);
    rules(tools.fsm).when('*', guard, target);
    tools.fsm.update();
    guard.mockReturnValue(true);
  }

  it('finds a nearer place that is nested later', () => {
    const tools = gunsUnder([]);
    const { fsm, gun, fire, child } = tools;
    const middle = child('x');
    nest(fsm, 'b', middle);
    nest(middle, 'x', gun);
    polled(tools, fire);

    nest(fsm, 'c', gun);
    fsm.update();

    expect(pathsOf(fsm)).toEqual(['c/fire']);
  });

  it('follows a child that is cleared and nested again', () => {
    const tools = gunsUnder([]);
    const { fsm, gun, fire, child } = tools;
    const middle = child('x');
    nest(fsm, 'b', middle);
    nest(middle, 'x', gun);
    polled(tools, fire);

    middle.clear();
    expectMisuse(() => fsm.update(), 'invalid-nesting', /not in this tree/);
    nest(middle, 'y', gun);
    fsm.update();

    expect(pathsOf(fsm)).toEqual(['b/y/fire']);
  });

  it('follows a reload that moves its target to another region', () => {
    const fsm = createFSM();
    const rule = { when: 'isHit', to: 'b/fire' };
    const gun = { initial: 'idle', states: { idle: {}, fire: {} } };
    const chartOf = (children) => ({
      version: 1,
      initial: 'a',
      states: { a: { rules: [rule] }, b: { children } },
    });
    const isHit = vi.fn(() => false);
    const lamp = { initial: 'off', states: { off: {} } };
    loadChart(fsm, chartOf([gun, lamp]), { inputs: { isHit } });
    fsm.update();

    loadChart(fsm, chartOf([lamp, gun]), { inputs: { isHit } });
    isHit.mockReturnValue(true);
    fsm.update();

    expect(pathsOf(fsm)).toEqual(['b/off', 'b/fire']);
  });

  it('follows the states that change below its source', () => {
    const tools = gunsUnder(['a']);
    const { fsm, gun, fire, log } = tools;
    polled(tools, fire);
    fsm.update();
    log();

    jump(fsm, stateOf(gun, 'idle'));
    fsm.update();

    expect(log()).toBe('-fire +idle -idle +fire ~a ~fire');
  });

  /** How often an action goes through a map that has this state as a key. */
  function countListings(state, action) {
    const { values } = Map.prototype;
    let count = 0;
    Map.prototype.values = function () {
      if (this.has(state)) count++;
      return values.call(this);
    };
    try {
      action();
    } finally {
      Map.prototype.values = values;
    }
    return count;
  }

  it('does not look through the states again while the tree stays as it is', () => {
    const tools = gunsUnder(['b']);
    const { fsm, fire } = tools;
    rules(fsm).when('*', () => false, fire);

    const atFirst = countListings('b', () => fsm.update());
    const later = countListings('b', () => {
      ticks(fsm, 3);
      fsm.go('c');
      nest(createFSM(), 'elsewhere', defineFSM({ initial: 'x' }));
      ticks(fsm, 3);
    });

    expect(atFirst).toBeGreaterThan(0);
    expect(later).toBe(0);
  });
});

it('keeps jumps out of a bundle that imports only nest', async () => {
  const filesOf = async (name) => {
    const { metafile } = await build({
      stdin: { contents: `export { ${name} } from './src/nest/index.ts';`, resolveDir: ROOT },
      absWorkingDir: ROOT,
      bundle: true,
      format: 'esm',
      metafile: true,
      write: false,
    });
    const [{ inputs }] = Object.values(metafile.outputs);
    return Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  };
  const jumpFiles = ['jump', 'jumping-out', 'addresses', 'route'].map(
    (name) => `src/nest/${name}.ts`,
  );

  const [withNest, withJump] = await Promise.all(['nest', 'jump'].map(filesOf));

  expect(withJump).toEqual(expect.arrayContaining(jumpFiles));
  expect(withNest.filter((file) => jumpFiles.includes(file))).toEqual([]);
});

describe('a jump', () => {
  it('calls a stranger without a name "its machine"', () => {
    const { fsm } = family();
    const target = stateOf(defineFSM({ initial: 'z' }), 'z');

    expectMisuse(() => jump(fsm, target), 'invalid-nesting', 'as its machine is not in this tree');
  });

  it('lists the places that it cannot tell apart from the root down', () => {
    const { fsm, child } = family();
    const grandchild = defineFSM({ initial: 'idle' });
    const weapon = defineFSM({ initial: 'aim' });
    nest(child, 'x', grandchild);
    nest(grandchild, 'left', weapon);
    nest(grandchild, 'right', weapon);
    const all = visits(grandchild);
    fsm.start();

    expectMisuse(
      () => jump(all[0], stateOf(weapon, 'fire')),
      'invalid-nesting',
      'under "a/x/left" and "a/x/right"',
    );
  });

  it('takes a place below its source over a farther one beside it', () => {
    const { fsm, child } = family();
    const weapon = defineFSM({ initial: 'aim' });
    nest(fsm, 'b', weapon);
    nest(child, 'y', weapon);
    const all = visits(child);
    fsm.start();

    jump(all[0], stateOf(weapon, 'fire'));

    expect(activePaths(fsm)).toEqual([['a', 'y', 'fire']]);
  });

  it('by a timer, to where the child is already, is not tried again', () => {
    const { fsm, child } = family();
    rules(fsm).after('a', 1, stateOf(child, 'x'));
    fsm.update(1);
    childOf(fsm, child).go('y');

    fsm.update(1);

    expect(activePaths(fsm)).toEqual([['a', 'y']]);
  });

  it('by a timer, to a disabled state, is made once that is enabled', () => {
    const { fsm, child } = family();
    rules(fsm).after('a', 1, stateOf(child, 'y'));
    child.disable('y');
    fsm.update(1);
    child.enable('y');

    fsm.update(1);

    expect(activePaths(fsm)).toEqual([['a', 'y']]);
  });
});
