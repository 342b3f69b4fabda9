import { plainEngine, type Engine } from './engine.js';
import { FSMError, quote, type FSMErrorCode } from './errors.js';
import type { Machine } from './machine.js';
import { blankNode, type Node } from './node.js';
import type { StateId } from './type-helpers.js';

export interface GraphOptions {
  name?: string;
  initial?: StateId;
  states?: Readonly<Record<string, StateId>>;
  context?: unknown;
  onError?: (error: unknown, machine: Machine) => void;
}

/** One state, several, or `'*'`. */
export type Selection = StateId | readonly StateId[];

/** A description: the states and all that is bound to them. Many machines can share one. */
export class Graph {
  readonly nodes = new Map<StateId, Node>();
  /** Holds what was bound to `'*'`, for the states that are yet to be named. */
  readonly template = blankNode('*');
  engine: Engine = plainEngine;
  initial?: Node;
  /** Whether the `states` option has named them all. */
  closed?: boolean;
  /** The table of `allow`. Its keys are not states: `'0'` may stand for `0`. */
  rows?: Map<string, readonly StateId[]>;
  /** Sees each new state before it is accepted, and may throw. */
  vet?: (id: StateId) => void;

  constructor(readonly options: GraphOptions) {
    const { states, initial } = options;
    if (states) {
      for (const [key, id] of Object.entries(states)) {
        const isReverseMapping = typeof id === 'string' && states[id] === +key;
        if (!isReverseMapping) this.node(id);
      }
      this.closed = true;
    }
    if (initial !== undefined) this.initial = this.node(initial);
  }

  error(code: FSMErrorCode, message: string): FSMError {
    return new FSMError(code, `${this.options.name ?? 'fsm'}: ${message}`);
  }

  /** A state's node, or the template if the state is valid but new. Adds nothing. */
  find(id: StateId): Node {
    const node = this.nodes.get(id);
    if (node) return node;
    this.vet?.(id);
    const isValid = typeof id === 'string' ? id !== '*' : Number.isFinite(id);
    if (isValid && !this.closed && (!this.rows || this.rows.has(String(id)))) return this.template;
    throw this.error(
      'unknown-state',
      `unknown state ${quote(id)}. Its states are ${[...this.nodes.keys()].join(', ')}.`,
    );
  }

  /** A state's node, added if it is new. */
  node(id: StateId): Node {
    return this.nodes.get(id) ?? this.add(id);
  }

  private add(id: StateId): Node {
    const node = Object.assign(blankNode(id), this.find(id), {
      id,
      row: this.rows?.get(String(id)),
    });
    this.nodes.set(id, node);
    return node;
  }

  select(states: Selection): Node[] {
    if (states === '*') return [this.template, ...this.nodes.values()];
    const ids = [...new Set([states].flat())];
    for (const id of ids) this.find(id); // Refuse a bad one before any is added.
    return ids.map((id) => this.node(id));
  }

  first(): Node {
    if (this.initial) return this.initial;
    throw this.error('no-initial', 'no state yet. Use initial or start(state).');
  }
}
