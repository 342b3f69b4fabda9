// Where a chart may name any input, a slip of the finger makes a new one. This finds such twins.
import { matchName, type Chart } from 'enum-fsm/chart';
import { conditionsIn } from './conditions';
import type { Problem } from './problems';
import { mentionsIn } from './syntax';
import { BUILT_INS, inputsIn } from './vocabulary';

/** Shorter names, such as `hp` and `mp`, differ by a letter on purpose. */
const SHORTEST = 4;

/** Whether one letter was added, left out, mistyped or swapped with the next. */
function isSlip(written: string, meant: string): boolean {
  // Series such as `key1` and `key2`, or `posX` and `posY`.
  const stem = (name: string): string => name.replace(/\d+|(?<=[a-z_])[A-Z]$|(?<=_).$/g, '');
  if (meant.length < SHORTEST || stem(written) === stem(meant)) return false;
  const [a, b] = [written.toLowerCase(), meant.toLowerCase()];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const agreeAfter = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && agreeAfter(2, 2);
  return isSwap || agreeAfter(1, 0) || agreeAfter(0, 1) || agreeAfter(1, 1);
}

/** Each input that is a slip away from another, with that one. The less used of two is the suspect. */
export function misspeltInputs(chart: Chart): (Problem & { name: string; meant: string })[] {
  const names = inputsIn(chart).map(({ name }) => name);
  const mentions = conditionsIn(chart).flatMap(({ text, path }) =>
    mentionsIn(text).map(({ name }) => ({ name: matchName(name, names), path })),
  );
  const byUse = names
    .map((name) => ({ name, uses: mentions.filter((it) => it.name === name) }))
    .sort((a, b) => b.uses.length - a.uses.length);
  const known = [...BUILT_INS, ...byUse.map(({ name }) => name)];
  return byUse.flatMap(({ name, uses }, rank) => {
    const meant = known.slice(0, BUILT_INS.length + rank).find((it) => isSlip(name, it));
    if (meant === undefined) return [];
    const message = `"${name}" is an input of its own. Did you mean "${meant}"?`;
    return uses.map(({ path }) => ({ name, meant, path, message, isDoubt: true }));
  });
}
