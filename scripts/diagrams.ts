import { readdirSync } from 'node:fs';
import { defineFSM } from 'enum-fsm';
import { toMermaid } from 'enum-fsm/inspect';
import { rules } from 'enum-fsm/rules';
import { createScenes } from '../examples/scenes/scenes.js';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function orderOfATick(): string {
  const steps = [
    ['when rules', 'at most one changes the state'],
    ['time grows by dt', ''],
    ['update hooks', "unless the visit's go was accepted"],
    ['waits, sequences and children', "unless the visit's go was accepted"],
    ['after rules', 'at most one changes the state'],
    ['queued requests', ''],
  ] as const;
  const tick = defineFSM<string>({ initial: steps[0][0] });
  steps.forEach(([step, label], index) => {
    const next = steps[index + 1];
    if (next) rules(tick).when(step, () => true, next[0], { label });
  });
  return toMermaid(tick);
}

const DIAGRAMS: Record<string, () => string> = {
  scenes: () => toMermaid(createScenes().machine),
  tick: orderOfATick,
};

/** A page with every Mermaid block drawn afresh. A comment above each block names its diagram. */
export function withCurrentDiagrams(page: string): string {
  return page.replace(
    /(?:<!-- diagram: (\w+) -->\n\n)?```mermaid\n.*?```/gs,
    (_, name: string | undefined) => {
      const draw = DIAGRAMS[name ?? ''];
      if (!name || !draw)
        throw new Error(
          `A Mermaid block needs <!-- diagram: name --> with one of: ${Object.keys(DIAGRAMS).join(', ')}.`,
        );
      return `<!-- diagram: ${name} -->\n\n\`\`\`mermaid\n${draw()}\n\`\`\``;
    },
  );
}
