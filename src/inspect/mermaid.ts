import type { StateId, Types } from '../seam/index.js';
import {
  describe,
  type Description,
  type Edge,
  type Inspectable,
  type StateDescription,
} from './describe.js';
import { causeInWords } from './words.js';

/** A Mermaid state diagram. For a running machine, the active states have the class `active`. */
export function toMermaid<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): string {
  const diagram = new Diagram();
  const body = diagram.machine(describe(fsm));
  return ['stateDiagram-v2', ...indent([...body, ...diagram.styles()])].join('\n');
}

/** Users' names never become ids, and reach the diagram only through `escape`. */
class Diagram {
  private count = 0;
  private readonly colors: string[] = [];
  private readonly active: string[] = [];

  machine(description: Description): string[] {
    const lines: string[] = [];
    const ids = new Map<StateId | null, string>();
    for (const state of description.states) lines.push(...this.state(state, ids));
    const idOf = (state: StateId | null): string => {
      if (!ids.has(state))
        lines.push(this.declare(state, state === null ? 'Default' : 'any state', ids));
      return ids.get(state) ?? '';
    };
    const arrow = (from: string, to: string, label = ''): void => {
      lines.push(`${from} --> ${to}${label && `: ${escape(label)}`}`);
    };

    if (description.initial !== null) arrow('[*]', idOf(description.initial));
    for (const { to, label } of description.entries ?? []) arrow('[*]', idOf(to), label);
    for (const edge of edgesToDraw(description))
      arrow(idOf(edge.from), idOf(edge.to), labelOf(edge, description));
    for (const { state, final } of description.states) if (final) arrow(idOf(state), '[*]');
    return lines;
  }

  styles(): string[] {
    if (!this.active.length) return this.colors;
    return [
      ...this.colors,
      'classDef active stroke-width:4px,font-weight:bold',
      `class ${this.active.join(',')} active`,
    ];
  }

  private state(
    { state, name, color, active, children }: StateDescription,
    ids: Map<StateId | null, string>,
  ): string[] {
    const declaration = this.declare(state, name, ids);
    const id = ids.get(state) ?? '';
    // A chart's loader has made sure that a colour is only a hex code or letters.
    if (color !== null) this.colors.push(`style ${id} fill:${color}`);
    if (active) this.active.push(id);
    const regions = children.map((child) => this.machine(child)).filter(({ length }) => length);
    if (!regions.length) return [declaration];
    return [
      `${declaration} {`,
      ...indent(regions.flatMap((lines, index) => (index ? ['--', ...lines] : lines))),
      '}',
    ];
  }

  private declare(state: StateId | null, name: string, ids: Map<StateId | null, string>): string {
    const id = `s${String(this.count++)}`;
    ids.set(state, id);
    return `state "${escape(name)}" as ${id}`;
  }
}

/** An edge of `allow` is left out where a rule already draws it. */
function edgesToDraw({ edges }: Description): Edge[] {
  const key = (from: StateId, to: StateId | null): string => JSON.stringify([from, to]);
  const byRules = new Set(
    edges.filter(({ cause }) => cause !== 'allow').map(({ from, to }) => key(from, to)),
  );
  const wildcards = edges.filter(({ from }) => from === '*');
  const isDrawn = ({ from, to }: Edge): boolean =>
    byRules.has(key(from, to)) ||
    wildcards.some((rule) => rule.to === to && !rule.except.includes(from));
  return edges.filter((edge) => edge.cause !== 'allow' || !isDrawn(edge));
}

function labelOf(edge: Edge, { states }: Description): string {
  const excepted = states
    .filter(({ state }) => edge.except.includes(state))
    .map(({ name }) => name);
  return [causeInWords(edge), excepted.length ? `not from ${excepted.join(', ')}` : '']
    .filter(Boolean)
    .join(', ');
}

/**
 * Writes as an entity all that Mermaid could take for syntax, HTML or Markdown. That includes the
 * space in `direction LR`, which it finds anywhere on a line.
 */
function escape(text: string): string {
  const risky = /[^\p{L}\p{M}\p{N} .,()]|^ | $|(?<=direction) |(?<=^\d+)[.)](?= )/giu;
  return (text || ' ').replace(risky, (character) => `#${String(character.codePointAt(0))};`);
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
