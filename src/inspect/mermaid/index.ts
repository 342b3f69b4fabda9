import type { StateId, Types } from '../../seam/index.js';
import { describe, type Inspectable } from '../describe.js';
import type { Description, Edge, StateDescription } from '../description.js';
import { targetInWords, waypointsOf } from '../waypoints.js';
import { arrowsOf } from './arrows.js';
import { textColorOn } from './contrast.js';

/** A Mermaid state diagram. For a running machine, the active states have the class `active`. */
export function toMermaid<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): string {
  const description = describe(fsm);
  const diagram = new Diagram(description);
  diagram.machine(description);
  diagram.crossings();
  diagram.styles();
  return diagram.lines.join('\n');
}

type Ids = Map<StateId | null, string>;

/** Users' names never become ids, and reach the diagram only through `escape`. */
class Diagram {
  readonly lines = ['stateDiagram-v2'];
  /** The states that the machine being drawn is nested in. */
  private readonly around = new Set<StateDescription>();
  private count = 0;
  private readonly colors: string[] = [];
  private readonly active: string[] = [];
  private readonly signposts: string[] = [];
  private readonly ids = new Map<StateDescription, string>();
  private readonly jumps: { from: string; to: StateDescription; label: string }[] = [];

  constructor(private readonly top: Description) {}

  machine(description: Description): void {
    const ids: Ids = new Map();
    for (const state of description.states) this.state(state, ids);
    const idOf = (state: StateId | null): string => {
      if (!ids.has(state))
        this.write(this.declare(state, state === null ? 'Default' : 'any state', ids));
      return ids.get(state) ?? '';
    };

    if (description.initial !== null) this.arrow('[*]', idOf(description.initial));
    for (const { to, label } of description.entries ?? []) this.arrow('[*]', idOf(to), label);
    for (const { edge, labels } of arrowsOf(description)) {
      const label = Array.from(labels).filter(Boolean).join(' or ');
      const from = idOf(edge.from);
      if (edge.jump) this.jump(edge, from, label);
      else this.arrow(from, idOf(edge.to), label);
    }
    for (const { state, final } of description.states) if (final) this.arrow(idOf(state), '[*]');
  }

  /** Last and at the top level, as Mermaid moves a state into any block that mentions it. */
  crossings(): void {
    for (const { from, to, label } of this.jumps) this.arrow(from, this.ids.get(to) ?? '', label);
  }

  styles(): void {
    for (const line of this.colors) this.write(line);
    this.classify('jump', 'stroke-dasharray:4 3', this.signposts);
    this.classify('active', 'stroke-width:4px,font-weight:bold', this.active);
  }

  private classify(name: string, style: string, ids: readonly string[]): void {
    if (!ids.length) return;
    this.write(`classDef ${name} ${style}`);
    this.write(`class ${ids.join(',')} ${name}`);
  }

  /** Mermaid cannot draw between a state and its own inside, so such a jump ends at a signpost. */
  private jump(edge: Edge, from: string, label: string): void {
    const way = waypointsOf(this.top, edge)?.map(({ state }) => state) ?? [];
    const to = way.at(-1);
    if (to && !this.around.has(to) && !way.some((state) => this.ids.get(state) === from)) {
      this.jumps.push({ from, to, label });
      return;
    }
    const id = this.nextId();
    this.signposts.push(id);
    this.write(declaration(id, `to ${targetInWords(this.top, edge)}`));
    this.arrow(from, id, label);
  }

  private arrow(from: string, to: string, label = ''): void {
    this.write(`${from} --> ${to}${label && `: ${escape(label)}`}`);
  }

  private state(own: StateDescription, ids: Ids): void {
    const { state, name, color, active, children } = own;
    const heading = this.declare(state, name, ids);
    const id = ids.get(state) ?? '';
    this.ids.set(own, id);
    if (color !== null) this.colors.push(`style ${id} ${styleOf(color)}`);
    if (active) this.active.push(id);
    const regions = children.filter(({ states, edges }) => states.length || edges.length);
    if (!regions.length) {
      this.write(heading);
      return;
    }
    this.write(`${heading} {`);
    this.around.add(own);
    for (const [index, region] of regions.entries()) {
      if (index) this.write('--');
      this.machine(region);
    }
    this.around.delete(own);
    this.write('}');
  }

  private declare(state: StateId | null, name: string, ids: Ids): string {
    const id = this.nextId();
    ids.set(state, id);
    return declaration(id, name);
  }

  private nextId(): string {
    return `s${String(this.count++)}`;
  }

  private write(line: string): void {
    this.lines.push('  '.repeat(this.around.size + 1) + line);
  }
}

function declaration(id: string, name: string): string {
  return `state "${escape(name)}" as ${id}`;
}

/** A chart's loader has made sure that a colour is only a hex code or letters. */
function styleOf(fill: string): string {
  const text = textColorOn(fill);
  return text ? `fill:${fill},color:${text}` : `fill:${fill}`;
}

/**
 * Writes as an entity all that Mermaid could take for syntax, HTML or Markdown. That includes the
 * space in `direction LR`, which it finds anywhere on a line.
 */
function escape(text: string): string {
  const risky = /[^\p{L}\p{M}\p{N} .,()]|^ | $|(?<=direction) |(?<=^\d+)[.)](?= )/giu;
  return (text || ' ').replace(risky, (character) => `#${String(character.codePointAt(0))};`);
}
