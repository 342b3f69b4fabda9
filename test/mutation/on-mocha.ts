// Stands in for `vitest` when the tests are run by Mocha, which Stryker can keep loaded from one
// mutant to the next. Vitest starts afresh for each, which takes many times as long.
import { setTimeout as sleep } from 'node:timers/promises';

export { expect, vi } from 'vitest';

// `vi` takes the settings of its fake timers from the worker that Vitest would have started.
globalThis.__vitest_worker__ = {
  config: {
    fakeTimers: {
      toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    },
  },
};

/** Random or heavy tests, which every surviving mutant would run. */
const LEFT_OUT = new RegExp(
  [
    'from any tick',
    'wherever the process stalls',
    'whatever is changed in it',
    'whatever the carry',
    'whatever they are given',
    'was made by hand',
    '32 levels deep',
    'thousands of events',
    '^does not drift',
    'bundle',
  ].join('|'),
);

function withEach(declare) {
  const one = (title, ...rest) => LEFT_OUT.test(title) || declare(title, rest.at(-1));
  one.each = (rows) => (title, body) =>
    rows.forEach((row, index) => {
      const values = Array.isArray(row) ? row : [row];
      one(`${index}: ${title}`, () => body(...values));
    });
  return one;
}

export const describe = withEach(globalThis.describe);
const cleanUps = [];

/**
 * Fails a test whose promise never settles, which spares Stryker a timeout and a new process. It
 * counts turns of the event loop, so a busy machine cannot set it off.
 */
async function failIfStuck(test) {
  for (let turn = 0; turn < 100 && !test.isOver; turn++) await sleep(1);
  if (!test.isOver) throw new Error('The test waits for a promise that never settles.');
}

async function run(body) {
  const test = { isOver: false };
  // A test with a DOM may have to wait while Mermaid loads.
  const watchers = globalThis.document ? [] : [failIfStuck(test)];
  try {
    await Promise.race([body(), ...watchers]);
  } finally {
    test.isOver = true;
    for (const cleanUp of cleanUps.splice(0)) cleanUp();
  }
}

export const it = withEach((title, body) => globalThis.it(title, () => run(body)));
export const onTestFinished = (cleanUp) => cleanUps.push(cleanUp);
export const { before: beforeAll, beforeEach, afterEach } = globalThis;
