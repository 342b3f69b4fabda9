import { createFSM } from 'enum-fsm';
import { loadChart, type Chart } from 'enum-fsm/chart';
import { machinesIn, statePath, type Path } from './path';
import { conditionOf } from './rules';

export type InputValue = boolean | number | string;
export type Readers = Record<string, () => InputValue>;

/** The conditions of all rules and entry rules. */
export function conditionsIn(chart: Chart): { text: string; path: Path; cases?: string[] }[] {
  return machinesIn(chart).flatMap(({ at, machine }) => [
    ...(machine.entry ?? []).map(({ when }, index) => ({
      text: when,
      path: [...at, 'entry', index, 'when'],
    })),
    ...Object.entries(machine.states).flatMap(([name, { rules = [] }]) =>
      rules.flatMap((rule, index) => {
        const text = conditionOf(rule);
        const key = 'when' in rule ? 'when' : 'switch' in rule ? 'switch' : 'if';
        const path = [...statePath(at, name), 'rules', index, key];
        const cases = 'switch' in rule ? Object.keys(rule.cases) : undefined;
        return text === undefined ? [] : [{ text, path, cases }];
      }),
    ),
  ]);
}

/**
 * A function that says whether a condition holds. The library judges it, in a machine of two states,
 * so the answer is the one that a scene would get. Throws a `ChartError` for a bad condition.
 */
export function judgeOf(condition: string, inputs: Readers): () => boolean {
  const probe = createFSM<string>({ initial: 'asked' });
  const states = { asked: { rules: [{ when: condition, to: 'holds' }] }, holds: {} };
  loadChart(probe, { version: 1, states }, { inputs });
  return () => {
    probe.update(0);
    const holds = probe.is('holds');
    if (holds) probe.go('asked');
    return holds;
  };
}
