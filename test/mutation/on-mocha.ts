// Stands in for `vitest` when the tests are run by Mocha, which Stryker can keep loaded from one
// mutant to the next. Vitest starts afresh for each, which takes many times as long.
export { expect, vi } from 'vitest';

/** Random or heavy tests, which every surviving mutant would run, and those with fake timers. */
const LEFT_OUT = new RegExp(
  [
    'from any tick',
    'whatever is changed in it',
    'whatever the carry',
    'made by hand',
    '32 levels deep',
    'thousands of events',
    'does not drift',
    'bundle',
    '^clock$',
    'ends a clock',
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

async function run(body) {
  try {
    await body();
  } finally {
    for (const cleanUp of cleanUps.splice(0)) cleanUp();
  }
}

export const it = withEach((title, body) => globalThis.it(title, () => run(body)));
export const onTestFinished = (cleanUp) => cleanUps.push(cleanUp);
export const { before: beforeAll, beforeEach, afterEach } = globalThis;
