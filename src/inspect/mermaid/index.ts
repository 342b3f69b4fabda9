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
    const ids = new Map<StateId | null, string>();
    for (const own of description.states) ids.set(own.state, this.state(own));
    const idOf = (state: StateId | null): string => {
      const id = ids.get(state) ?? this.declare(state === null ? 'Default' : 'any state');
      ids.set(state, id);
      return id;
    };

    if (description.initial !== null) this.arrow('[*]', idOf(description.initial));
    for (const { to, label } of description.entries ?? []) this.arrow('[*]', idOf(to), label);
    for (const { edge, label } of arrowsOf(description)) {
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
    const id = this.declare(`to ${targetInWords(this.top, edge)}`);
    this.signposts.push(id);
    this.arrow(from, id, label);
  }

  private arrow(from: string, to: string, label = ''): void {
    this.write(`${from} --> ${to}${label && `: ${escape(label)}`}`);
  }

  /** Returns the state's id. */
  private state(own: StateDescription): string {
    const { name, color, active, children } = own;
    const regions = children.filter(({ states, edges }) => states.length || edges.length);
    const id = this.declare(name, regions.length ? ' {' : '');
    this.ids.set(own, id);
    if (color !== null) this.colors.push(`style ${id} ${styleOf(color)}`);
    if (active) this.active.push(id);
    this.around.add(own);
    for (const [index, region] of regions.entries()) {
      if (index) this.write('--');
      this.machine(region);
    }
    this.around.delete(own);
    if (regions.length) this.write('}');
    return id;
  }

  /** Writes a box under a new id, which it returns. */
  private declare(name: string, opening = ''): string {
    const id = `s${String(this.count++)}`;
    this.write(`state "${escape(name)}" as ${id}${opening}`);
    return id;
  }

  private write(line: string): void {
    this.lines.push('  '.repeat(this.around.size + 1) + line);
  }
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
