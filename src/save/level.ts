// Finds a snapshot's states in today's description, and words what does not fit.
import { isRetired } from '../chart/internal.js';
import {
  FSMError,
  groupBy,
  quote,
  type Graph,
  type Machine,
  type Node,
  type StateId,
} from '../seam/index.js';
import type { SavedMachine } from './format.js';

/** What holds for a whole restore. */
export interface Terms {
  /** Version 1 has no marks, and goes by positions. */
  readonly hasMarks: boolean;
  readonly renamed: Readonly<Record<string, string | undefined>>;
  readonly restart: boolean;
  readonly root: Machine;
  /** The `FSM` children that have their place in the plan. Each can run in only one. */
  readonly placed: Machine[];
}

/** A saved state, as found today. */
export interface Place {
  readonly level: Level;
  readonly id: StateId;
  /** The template stands in for a state that the machine has yet to meet. */
  readonly node: Node;
  /** What the snapshot calls it. */
  readonly name: StateId;
}

/** A refusal that the option `restart` gets round. */
export class Misfit extends FSMError {}

/** One machine of a snapshot, beside the graph that it is to go into. */
export class Level {
  private namesByNumber: Map<unknown, string[]> | undefined;

  constructor(
    readonly graph: Graph,
    private readonly saved: Partial<SavedMachine>,
    readonly terms: Terms,
    /** The parent's state. */
    readonly above?: Place,
  ) {}

  /** `undefined` if the state is gone. One that was undeclared need not be known. */
  find(saved: StateId, isUndeclared?: boolean): Place | undefined {
    const { graph, terms } = this;
    const name = this.nameOf(saved);
    let id = this.idOf(name) ?? this.idOf(follow(terms, name, (it) => this.idOf(it) !== undefined));
    if (id === undefined && (isUndeclared ?? this.saved.details?.undeclared?.includes(saved))) {
      const mayBeNew = name !== '*' && !graph.isComplete && (graph.rows?.has(String(name)) ?? true);
      if (mayBeNew || graph.nodes.has(name)) id = name;
    }
    if (id === undefined) return undefined;
    const node = graph.nodes.get(id) ?? graph.unseen?.get(String(id)) ?? graph.template;
    return { level: this, id, node, name };
  }

  /** Version 1 holds numbers, for which it may have a table of names. */
  nameOf(saved: StateId): StateId {
    const { names } = this.saved;
    if (!names || typeof saved !== 'number') return saved;
    this.namesByNumber ??= groupBy(Object.keys(names), (name) => names[name]);
    const all = this.namesByNumber.get(saved) ?? [saved];
    return all.find((alias) => this.idOf(alias) !== undefined) ?? (all[0] as StateId);
  }

  /** Names the machine, and the state with those around it. */
  misfit(state: StateId, problem: string): Misfit {
    let where = quote(state);
    let { name } = this.graph.options;
    for (let place = this.above; place; place = place.level.above) {
      where += ` inside ${quote(place.name)}`;
      name ??= place.level.graph.options.name;
    }
    return new Misfit(
      'invalid-snapshot',
      `${name ?? this.graph.name}: cannot restore ${where}: ${problem}`,
    );
  }

  /** The state that the description has under a name. */
  private idOf(name: StateId): StateId | undefined {
    const { nodes, unseen, options } = this.graph;
    const node = nodes.get(name);
    if (node) return isRetired(node) ? undefined : name;
    // A key of `onEach` declares a state, but does not say whether it is a string or a number.
    if (unseen?.has(String(name))) return name;
    const id = Array.isArray(options.states) ? undefined : options.states?.[name];
    return typeof id === 'number' ? id : undefined;
  }
}

/** The first name that `exists` along a chain of renames, or else the saved one. */
export function follow(
  { renamed }: Terms,
  saved: StateId,
  exists: (name: StateId) => boolean,
): StateId {
  const chain = new Set([saved]);
  for (const name of chain) {
    if (exists(name)) return name;
    if (Object.hasOwn(renamed, name)) chain.add(renamed[name] ?? name);
  }
  return saved;
}

/** For something in a state that cannot go on as it was saved. */
export function misfitIn({ level, name }: Place, problem: string, remedy: string): Misfit {
  return level.misfit(
    name,
    `${problem}. ${remedy}, or pass { restart: true } to enter the state afresh.`,
  );
}
