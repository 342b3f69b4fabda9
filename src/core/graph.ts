import { checkHook, checkObject } from './checks.js';
import { FSMError, brief, quote, wrongKind, type FSMErrorCode } from './errors.js';
import type { Machine } from './machine.js';
import type { Moments } from './moments.js';
import { makeNode, type Node } from './node.js';
import type { Cell } from './slot.js';
import type { StateId } from './type-helpers.js';

export type ErrorHandler = (error: unknown, machine: Machine) => void;

export interface GraphOptions {
  name?: string;
  initial?: StateId;
  states?: Readonly<Record<string, StateId>>;
  context?: unknown;
  onError?: ErrorHandler;
}

/** One state, several, `'*'`, or all but some. */
export type Selection = StateId | readonly StateId[] | Except;

export interface Except {
  readonly except: readonly StateId[];
}

export function isExcept(states: unknown): states is Except {
  return !!(states as Partial<Except> | undefined)?.except;
}

const NO_MOMENTS: Moments = {};

/** A description: the states and all that is bound to them. Many machines can share one. */
export class Graph {
  readonly nodes = new Map<StateId, Node>();
  /** Holds what was bound to `'*'`, for the states that are yet to be named. */
  readonly template: Node = makeNode('*', '*');
  /** Stand-ins for the keys of a table, such as `'0'`, until they are seen as a string or a number. */
  unseen: Map<string, Node> | undefined = undefined;
  moments = NO_MOMENTS;
  cells: Cell | undefined;
  initial?: Node;
  /** Whether the `states` option has named them all. */
  isComplete?: boolean;
  /** The table of `allow`, whose keys close the set of states. `'0'` may stand for `0`. */
  rows?: ReadonlyMap<string, unknown>;

  constructor(readonly options: GraphOptions) {
    const { states, initial, onError } = checkObject(undefined, 'the argument', options);
    if (onError) checkHook(this, 'onError', onError);
    if (states) {
      for (const [key, id] of Object.entries(states)) {
        // An enum may also hold helpers and aliases, and a numeric one maps each value back to its key.
        if (typeof id === 'function' || this.nodes.has(id)) continue;
        if (typeof id === 'number' && !Array.isArray(states)) this.node(id).name = key;
        else if (typeof id !== 'string' || states[id] !== +key) this.node(id);
      }
      this.isComplete = true;
    }
    if (initial !== undefined) this.initial = this.node(initial);
  }

  get name(): string {
    return this.options.name ?? 'fsm';
  }

  error(code: FSMErrorCode, message: string): FSMError {
    return new FSMError(code, `${this.name}: ${message}`);
  }

  /** Tells those who have planned ahead by this description that it is being changed. */
  noteEdit(): this {
    this.moments.edited?.(this);
    return this;
  }

  /** A state's node, or its stand-in or the template if it is valid but new. Adds nothing. */
  find(id: StateId): Node {
    const node = this.nodes.get(id);
    if (node) return node;
    this.moments.naming?.(this, id);
    const isValid = typeof id === 'string' ? id !== '*' : Number.isFinite(id);
    if (isValid && !this.isComplete && (!this.rows || this.rows.has(String(id))))
      return this.unseen?.get(String(id)) ?? this.template;
    throw this.unknownStateError(`unknown state ${quote(id)}`);
  }

  unknownStateError(problem: string): FSMError {
    const names = Array.from(this.nodes.values(), ({ name }) => name).join(', ');
    return this.error('unknown-state', `${problem}. Its states are ${brief(names)}.`);
  }

  /** A state's node, added if it is new. */
  node(id: StateId): Node {
    return this.nodes.get(id) ?? addNode(this, id, this.nodes, this.find(id));
  }

  /** The node that a table's key stands for, added if it is new. */
  nodeForKey(key: string): Node {
    if (!mayBeNumber(key) || this.nodes.has(key)) return this.node(key);
    this.unseen ??= new Map();
    return (
      this.nodes.get(+key) ?? this.unseen.get(key) ?? addNode(this, key, this.unseen, this.template)
    );
  }

  /** The nodes of a selection. If it covers states that are yet to be named, the template comes first. */
  select(states: Selection): Node[] {
    if (typeof states !== 'object' && states !== '*') return [this.node(states)];
    if (states === '*')
      return [
        this.template,
        ...Array.from(this.unseen?.values() ?? []),
        ...Array.from(this.nodes.values()),
      ];
    if (isExcept(states)) {
      const excepted = this.select([states.except].flat());
      return this.select('*').filter((node) => !excepted.includes(node));
    }
    const ids = Array.from(new Set([states].flat()));
    for (const id of ids) this.find(id); // Refuse a bad one before any is added.
    return ids.map((id) => this.node(id));
  }

  /** Throws if there is none. */
  initialNode(): Node {
    if (this.initial) return this.initial;
    throw this.noInitialError();
  }

  noInitialError(): FSMError {
    return this.error('no-initial', 'there is no state yet. Set initial, or call start(state).');
  }
}

/** The graph of a machine or a definition. It refuses the `this` of a method that was taken off one. */
export function graphOf(fsm: unknown): Graph {
  const graph = (fsm as { graph?: unknown } | undefined)?.graph;
  if (graph instanceof Graph) return graph;
  throw wrongKind(fsm, 'what createFSM or defineFSM returned');
}

/** Whether an object's key is how some number is written. */
export function mayBeNumber(key: string): boolean {
  return Number.isFinite(+key) && String(+key) === key;
}

function addNode(graph: Graph, id: StateId, nodes: Map<StateId, Node>, model: Node): Node {
  const name = typeof id === 'string' ? id : String(id);
  const node = makeNode(id, name, model);
  graph.unseen?.delete(name);
  nodes.set(id, node);
  return node;
}
