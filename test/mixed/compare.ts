import { operations } from '../model/dice.js';
import { CALLS_PER_PROGRAM } from './program.js';

const LINES_BEFORE = 25;
const LINES_AFTER = 6;

/** With `SEED` set, only that program runs, and what is asserted of a whole run is skipped. */
export const isOneSeed = process.env.SEED !== undefined;

export const SEEDS = isOneSeed
  ? [Number(process.env.SEED)]
  : Array.from({ length: operations(4800) / CALLS_PER_PROGRAM }, (_, index) => index + 1);

/** For the tests that take longest over a program. */
export const FEWER_SEEDS = SEEDS.slice(0, Math.ceil(SEEDS.length / 3));

/** The first line in which two logs differ, if there is one. */
export function firstDifference(expected, actual) {
  const length = Math.max(expected.length, actual.length);
  for (let line = 0; line < length; line++) if (expected[line] !== actual[line]) return line;
  return undefined;
}

/** Throws unless two logs agree, and shows where they part. */
export function expectSameLog({ seed, expected, actual }) {
  const line = firstDifference(expected, actual);
  if (line === undefined) return;

  const excerpt = (mark, lines, from, to) => lines.slice(from, to).map((text) => `${mark} ${text}`);
  throw new Error(
    [
      `The logs differ at line ${line}. To run this program alone: SEED=${seed} npx vitest run test/mixed`,
      ...excerpt('        ', expected, Math.max(0, line - LINES_BEFORE), line),
      ...excerpt('expected', expected, line, line + LINES_AFTER),
      ...excerpt('actual  ', actual, line, line + LINES_AFTER),
    ].join('\n'),
  );
}
