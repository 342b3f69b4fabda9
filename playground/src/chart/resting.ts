import type { Chart } from 'enum-fsm/chart';
import { judgeOf, type InputValue } from './conditions';
import { ANY_STATE, machinesIn } from './path';
import { REMAIN } from './names';
import { alternativesOf } from './syntax';
import { isFlag, rangeAround, type Input } from './vocabulary';

/** The values to try, the plainest first. */
function candidatesFor(input: Input): InputValue[] {
  if (isFlag(input)) return [false, true];
  if (!input.numbers) return [''];
  const { max, min, step } = rangeAround(input.numbers);
  return [0, max, ...input.numbers.flatMap((number) => [number, number + step]), min, -max];
}

/**
 * A value for each input at which as few any-state rules hold as can be found, so that a chart with
 * `health <= 0` does not begin dead. The chart has to be a good one.
 */
export function restingValues(chart: Chart, inputs: Input[]): Map<string, InputValue> {
  const values = new Map(inputs.map((input) => [input.name, candidatesFor(input)[0] ?? false]));
  const readers = Object.fromEntries(inputs.map(({ name }) => [name, () => values.get(name) ?? 0]));
  const fires = machinesIn(chart)
    .flatMap(({ machine }) => machine.states[ANY_STATE]?.rules ?? [])
    .flatMap((rule) => {
      if (!('when' in rule)) return [];
      const firesOnElse = rule.to === REMAIN;
      // Each alternative counts by itself, so that mending one of them is progress.
      return (firesOnElse ? [rule.when] : alternativesOf(rule.when)).map((condition) => {
        const holds = judgeOf(condition, readers);
        return () => holds() !== firesOnElse;
      });
    });
  const firing = (): number => fires.filter((it) => it()).length;

  let fewest = firing();
  for (const input of inputs)
    for (const candidate of fewest ? candidatesFor(input) : []) {
      const best = values.get(input.name) ?? candidate;
      values.set(input.name, candidate);
      const count = firing();
      if (count < fewest) fewest = count;
      else values.set(input.name, best);
    }
  return values;
}
