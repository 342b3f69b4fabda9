import type { StateId, Types } from '../seam/index.js';
import { textColorOn } from './contrast.js';
import { describe, type Inspectable } from './describe.js';
import type { Description, Edge, StateDescription } from './description.js';
import { groupBy } from './group.js';
import { causeInWords } from './words.js';

/** A Mermaid state diagram. For a running machine, the active states have the class `active`. */
export function toMermaid<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): string {
  const diagram = new Diagram();
  diagram.machine(describe(fsm));
  diagram.styles();
  return diagram.lines.join('\n');
}

type Ids = Map<StateId | null, string>;

interface Arrow {
  readonly from: StateId;
  readonly to: StateId | null;
  readonly labels: Set<string>;
}

/** Users' names never become ids, and reach the diagram only through `escape`. */
class Diagram {
  readonly lines = ['stateDiagram-v2'];
  private depth = 1;
  private count = 0;
  private readonly colors: string[] = [];
  private readonly active: string[] = [];

  machine(description: Description): void {
    const ids: Ids = new Map();
    for (const state of description.states) this.state(state, ids);
    const idOf = (state: StateId | null): string => {
      if (!ids.has(state))
        this.write(this.declare(state, state === null ? 'Default' : 'any state', ids));
      return ids.get(state) ?? '';
    };
    const arrow = (from: string, to: string, label = ''): void => {
      this.write(`${from} --> ${to}${label && `: ${escape(label)}`}`);
    };

    if (description.initial !== null) arrow('[*]', idOf(description.initial));
    for (const { to, label } of description.entries ?? []) arrow('[*]', idOf(to), label);
    for (const { from, to, labels } of arrowsOf(description))
      arrow(idOf(from), idOf(to), [...labels].filter(Boolean).join(' or '));
    for (const { state, final } of description.states) if (final) arrow(idOf(state), '[*]');
  }

  styles(): void {
    for (const line of this.colors) this.write(line);
    if (!this.active.length) return;
    this.write('classDef active stroke-width:4px,font-weight:bold');
    this.write(`class ${this.active.join(',')} active`);
  }

  private state({ state, name, color, active, children }: StateDescription, ids: Ids): void {
    const declaration = this.declare(state, name, ids);
    const id = ids.get(state) ?? '';
    if (color !== null) this.colors.push(`style ${id} ${styleOf(color)}`);
    if (active) this.active.push(id);
    const regions = children.filter(({ states, edges }) => states.length || edges.length);
    if (!regions.length) {
      this.write(declaration);
      return;
    }
    this.write(`${declaration} {`);
    this.depth++;
    for (const [index, region] of regions.entries()) {
      if (index) this.write('--');
      this.machine(region);
    }
    this.depth--;
    this.write('}');
  }

  private declare(state: StateId | null, name: string, ids: Ids): string {
    const id = `s${String(this.count++)}`;
    ids.set(state, id);
    return `state "${escape(name)}" as ${id}`;
  }

  private write(line: string): void {
    this.lines.push('  '.repeat(this.depth) + line);
  }
}

/** A chart's loader has made sure that a colour is only a hex code or letters. */
function styleOf(fill: string): string {
  const text = textColorOn(fill);
  return text ? `fill:${fill},color:${text}` : `fill:${fill}`;
}

/** Mermaid draws only the last arrow from a state to itself, so such edges share one. */
function arrowsOf(description: Description): Arrow[] {
  const labelOf = labeller(description);
  const arrows: Arrow[] = [];
  const loops = new Map<StateId, Arrow>();
  for (const edge of edgesToDraw(description)) {
    const { from, to } = edge;
    const loop = from === to ? loops.get(from) : undefined;
    const arrow = loop ?? { from, to, labels: new Set<string>() };
    arrow.labels.add(labelOf(edge));
    if (!loop) arrows.push(arrow);
    if (from === to) loops.set(from, arrow);
  }
  return arrows;
}

/** An edge of `allow` is left out where a rule already draws it. */
function edgesToDraw({ edges }: Description): Edge[] {
  const key = (from: StateId, to: StateId | null): string => JSON.stringify([from, to]);
  const rules = groupBy(
    edges
      .filter(({ cause }) => cause !== 'allow')
      .map(({ from, to, except }) => ({ from, to, except: new Set(except) })),
    ({ from, to }) => key(from, to),
  );
  const isDrawn = ({ from, to }: Edge): boolean =>
    rules.has(key(from, to)) || !!rules.get(key('*', to))?.some(({ except }) => !except.has(from));
  return edges.filter((edge) => edge.cause !== 'allow' || !isDrawn(edge));
}

function labeller({ states }: Description): (edge: Edge) => string {
  const known = new Map(states.map(({ state, name }, index) => [state, { name, index }]));
  return (edge) => {
    const excepted = [...new Set(edge.except)]
      .flatMap((state) => known.get(state) ?? [])
      .sort((a, b) => a.index - b.index)
      .map(({ name }) => name);
    return [causeInWords(edge), excepted.length ? `not from ${excepted.join(', ')}` : '']
      .filter(Boolean)
      .join(', ');
  };
}

/**
 * Writes as an entity all that Mermaid could take for syntax, HTML or Markdown. That includes the
 * space in `direction LR`, which it finds anywhere on a line.
 */
function escape(text: string): string {
  const risky = /[^\p{L}\p{M}\p{N} .,()]|^ | $|(?<=direction) |(?<=^\d+)[.)](?= )/giu;
  return (text || ' ').replace(risky, (character) => `#${String(character.codePointAt(0))};`);
}
