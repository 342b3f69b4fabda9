import { beforeAll, expect, test } from 'vitest';
import { createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';

const IMPORTS = `
  import { createFSM } from 'enum-fsm';
  import { rules } from 'enum-fsm/rules';
  import { realtime } from 'enum-fsm/timing';`;

const DOOR = `
  function createDoor() {
    const door = createFSM({ initial: 'open' });
    rules(door).after('open', 5, 'closing').after('closing', 2, 'shut');
    return door;
  }`;

let project: string;

beforeAll(async () => {
  project = await createProject();
});

test("realtime runs on Jest's fake timers, and runAllTimers returns", async () => {
  await writeFiles(project, {
    'jest.config.json': JSON.stringify({ testRegex: 'door.test.cjs' }),
    'door.test.cjs': `
      const { createFSM } = require('enum-fsm');
      const { rules } = require('enum-fsm/rules');
      const { realtime } = require('enum-fsm/timing');
      ${DOOR}
      test('the door shuts', () => {
        jest.useFakeTimers({ now: 0 });
        const door = createDoor();
        realtime(door);
        const changes = [];
        door.onChange((to) => changes.push([to, Date.now()]));
        jest.runAllTimers();
        process.stdout.write(JSON.stringify({ changes, timers: jest.getTimerCount() }));
      });`,
  });

  const output = await run(project, process.execPath, installed('jest/bin/jest.js'));

  expect(JSON.parse(output)).toEqual({
    changes: [
      ['closing', 5000],
      ['shut', 7000],
    ],
    timers: 0,
  });
});

test("realtime runs on node:test's mock timers, once performance.now follows them", async () => {
  await writeFiles(project, {
    'mocked.js': `
      import { test } from 'node:test';
      ${IMPORTS}
      ${DOOR}
      test('the door shuts', (t) => {
        t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
        t.mock.method(performance, 'now', () => Date.now());
        const door = createDoor();
        realtime(door);
        const states = [4999, 1, 1999, 1].map((ms) => {
          t.mock.timers.tick(ms);
          return door.state;
        });
        console.log('states:', states.join());
      });`,
  });

  const output = await run(project, process.execPath, 'mocked.js');

  expect(output).toContain('states: open,closing,closing,shut\n');
});

test('a Node program on realtime ends by itself, and no timer is early', async () => {
  // Node drops the fraction of a delay, and may count it from a time that has passed.
  const delays = Array.from({ length: 200 }, (_, index) => 0.001 + index * 0.000_37);
  await writeFiles(project, {
    'fuses.js': `
      ${IMPORTS}
      const lateness = [];
      for (const delay of ${JSON.stringify(delays)}) {
        const fuse = createFSM({ initial: 'lit' });
        rules(fuse).after('lit', delay, 'spent');
        fuse.on('spent', { enter: () => lateness.push((performance.now() - litAt) / 1000 - delay) });
        fuse.start();
        const litAt = performance.now();
        realtime(fuse);
        await new Promise(setImmediate);
      }
      process.on('exit', () => console.log(JSON.stringify(lateness)));`,
  });

  const lateness = JSON.parse(await run(project, process.execPath, 'fuses.js')) as number[];

  expect(lateness).toHaveLength(delays.length);
  expect(Math.min(...lateness)).toBeGreaterThanOrEqual(0);
});
