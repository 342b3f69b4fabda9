import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { ROOT } from './compiler.js';

/** No collection may fall in the measured rounds, and the optimiser must have finished by then. */
const FLAGS = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation'];

/** The bytes that one `action` allocates in the built package, in a process of its own. */
function bytesPerCall(setUp, action) {
  const program = `
    import { defineFSM, during } from 'enum-fsm';
    import { delegate } from 'enum-fsm/delegate';
    import { nest } from 'enum-fsm/nest';
    import { sequence } from 'enum-fsm/sequence';
    const fsm = defineFSM({ initial: 'a' });
    const count = ({ context }) => void context.calls++;
    ${setUp};
    const machines = Array.from({ length: 1000 }, () => fsm.spawn({ calls: 0 }).start());
    const visit = (machine) => { ${action} };
    const play = () => { for (let round = 0; round < 200; round++) machines.forEach(visit); };
    const measure = () => {
      gc();
      const before = process.memoryUsage().heapUsed;
      play();
      return (process.memoryUsage().heapUsed - before) / 200_000;
    };
    console.log(Math.min(measure(), measure(), measure()));`;
  const args = [...FLAGS, '--input-type=module', '--eval', program];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  expect(stderr).toBe('');
  return parseFloat(stdout);
}

/** Less than the smallest object. The heap's own count moves in pages, which adds a byte or so. */
const NOISE = 4;
const TICK = 'machine.update(1 / 60)';

it.each([
  { name: 'a stay', setUp: "during(fsm, 'a', () => ({ update: count }))", action: TICK },
  { name: 'a wait', setUp: "sequence(fsm, 'a').wait(1000).go('b')", action: TICK },
  { name: 'an until', setUp: "sequence(fsm, 'a').until(() => false)", action: TICK },
  { name: 'a closed go', setUp: "sequence(fsm.disable('b'), 'a').go('b')", action: TICK },
  {
    name: 'a delegate',
    setUp: "const draw = delegate('draw').on(fsm, 'a', count)",
    action: 'draw(machine, fsm)',
  },
  {
    name: 'a delegate in a tree',
    setUp: `const child = defineFSM({ initial: 'x' });
      nest(fsm, 'a', child);
      const draw = delegate('draw', { paused: true }).on(child, 'x', count)`,
    action: 'draw(machine, fsm); draw(machine)',
  },
])('makes no garbage for $name', ({ setUp, action }) => {
  expect(bytesPerCall(setUp, action)).toBeLessThan(NOISE);
});

it('would notice an object per call', () => {
  expect(bytesPerCall('', 'machine.context.last = { machine }')).toBeGreaterThan(NOISE);
});
