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

/**
 * A doubt at each use of an input that is a slip away from another. Of two, the suspect is the one
 * that is not `trusted`, or else the less used.
 */
export function misspeltInputs(chart: Chart, trusted: readonly string[] = []): Problem[] {
  const names = inputsIn(chart).map(({ name }) => name);
  const mentions = conditionsIn(chart).flatMap(({ text, path }) =>
    mentionsIn(text).map(({ name }) => ({ name: matchName(name, names), path })),
  );
  const trust = (name: string): number => Number(matchName(name, trusted) !== undefined);
  const ranked = names
    .map((name) => ({ name, trust: trust(name), uses: mentions.filter((it) => it.name === name) }))
    .sort((a, b) => b.trust - a.trust || b.uses.length - a.uses.length);
  const known = [...BUILT_INS, ...ranked.map(({ name }) => name)];
  return ranked.flatMap(({ name, uses }, rank) => {
    const meant = known.slice(0, BUILT_INS.length + rank).find((it) => isSlip(name, it));
    if (meant === undefined) return [];
    const message = `"${name}" is an input of its own. Did you mean "${meant}"?`;
    return uses.map(({ path }) => ({ path, message, isDoubt: true, slip: { name, meant } }));
  });
}

/** A chart with a slip runs too, so what it passes on to the next is only its other inputs. */
export function trustedInputs(chart: Chart, before?: readonly string[]): string[] {
  const suspects = new Set(misspeltInputs(chart, before).map(({ slip }) => slip?.name));
  return inputsIn(chart).flatMap(({ name }) => (suspects.has(name) ? [] : name));
}
