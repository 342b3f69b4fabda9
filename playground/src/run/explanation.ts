import { describe, explain, type Description } from 'enum-fsm/inspect';
import { findNamed } from '../chart/names';
import { ancestorsOf, type Path } from '../chart/path';
import { edgeInWords } from '../diagram/from-description';
import type { Live } from './runner';

/** What stands between the followed machine and one of its states, at any depth. */
export function explanation(live: Live, at: Path, name: string): string {
  let description: Description | undefined = live.description;
  for (let index = 0; index < at.length; index += 4)
    description = findNamed(description?.states ?? [], at[index + 1])?.children[
      Number(at[index + 3])
    ];
  const target = findNamed(description?.states ?? [], name);
  if (!description || !target) return `"${name}" is not in the chart that is running.`;
  if (target.active) return `It is in "${name}" now.`;

  const { name: title } = description;
  const machine = at.length
    ? live.scene.children?.().find((child) => child && describe(child).name === title)
    : live.machine;
  if (machine) return explain(machine, target.state);

  // `explain` needs the sub-machine itself, and only its description can be had.
  const current = description.states.find(({ active }) => active);
  if (!current) return `Cannot go to "${name}" now: it is not in "${ancestorsOf(at).join(' › ')}".`;
  const ways = description.edges
    .filter(({ from, to }) => (from === current.state || from === '*') && to === target.state)
    .map((edge) => `- ${edge.cause === 'when' ? 'when ' : ''}${edgeInWords(edge)}`);
  if (!ways.length) return `No rule leads from "${current.name}" to "${name}".`;
  return [`From "${current.name}", it goes to "${name}":`, ...ways].join('\n');
}
