import { quote } from './errors.js';
import type { Graph, Selection } from './graph.js';
import { blankNode, type Hook } from './node.js';
import type { StateId } from './type-helpers.js';

const MOMENTS = ['enter', 'update', 'exit'] as const;

type Edges = Record<string, readonly StateId[]>;
type Hooks = Partial<Record<(typeof MOMENTS)[number], Hook | undefined>>;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript demands `any[]` of a mixin's base.
type HasGraph = new (...args: any[]) => { readonly graph: Graph };

/** The describing methods. They are documented in `types.ts`. */
export interface Describing {
  readonly states: StateId[];
  on(states: Selection, first?: Hooks | Hook, update?: Hook, exit?: Hook): this;
  off(states: Selection, hooks?: Hooks): this;
  allow(edges: Edges): this;
  disable(states: Selection): this;
  enable(states: Selection): this;
  clear(): this;
}

/** Adds the describing methods to a class, so that `FSM` and `Definition` share them. */
export function describing<Base extends HasGraph>(
  base: Base,
): Base & (new (...args: never[]) => Describing) {
  return class extends base implements Describing {
    get states(): StateId[] {
      return [...this.graph.nodes.values()].filter((node) => node.enabled).map((node) => node.id);
    }

    on(states: Selection, first?: Hooks | Hook, update?: Hook, exit?: Hook): this {
      const hooks = first && typeof first === 'object' ? first : { enter: first, update, exit };
      checkHooks(this.graph, hooks);
      for (const node of this.graph.select(states)) {
        for (const moment of MOMENTS) {
          const hook = hooks[moment];
          if (hook) node[moment] = [...node[moment], hook];
        }
      }
      return this;
    }

    off(states: Selection, hooks?: Hooks): this {
      if (hooks) checkHooks(this.graph, hooks);
      for (const node of this.graph.select(states)) {
        for (const moment of MOMENTS) {
          const last = node[moment].lastIndexOf(hooks?.[moment] as Hook);
          node[moment] = node[moment].filter((hook, index) =>
            hooks ? index !== last : hook.pinned,
          );
        }
      }
      return this;
    }

    allow(edges: Edges): this {
      const rows = new Map(Object.entries(edges));
      const ids = [
        ...this.graph.nodes.keys(),
        // A key such as '0' may be a number: that state is added when its value is first seen.
        ...[...rows.keys()].filter((key) => isNaN(+key)),
        ...[...rows.values()].flat(),
      ];
      for (const id of ids) {
        if (!Array.isArray(rows.get(String(id)))) {
          throw this.graph.error(
            'unknown-state',
            `unknown state ${quote(id)}. Use it as a row in allow().`,
          );
        }
      }
      for (const node of this.graph.select(ids)) node.row = rows.get(String(node.id));
      this.graph.rows = rows;
      return this;
    }

    disable(states: Selection): this {
      for (const node of this.graph.select(states)) node.enabled = false;
      return this;
    }

    enable(states: Selection): this {
      for (const node of this.graph.select(states)) node.enabled = true;
      return this;
    }

    clear(): this {
      for (const node of this.graph.select('*')) Object.assign(node, blankNode(node.id));
      this.graph.rows = undefined;
      this.graph.engine.clear?.();
      return this;
    }
  };
}

function checkHooks(graph: Graph, hooks: Hooks): void {
  for (const [name, hook] of Object.entries<unknown>(hooks)) {
    if (!(MOMENTS as readonly string[]).includes(name) || (hook && typeof hook !== 'function')) {
      throw graph.error(
        'invalid-hook',
        `invalid hook ${quote(name)}. Use a function in ${MOMENTS.join(', ')}.`,
      );
    }
  }
}
