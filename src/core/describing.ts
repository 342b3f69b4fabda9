import { checkHook } from './checks.js';
import { quote } from './errors.js';
import type { Graph, Selection } from './graph.js';
import { setHooks } from './hooks.js';
import { noBindings, type Hook, type HookName } from './node.js';
import type { StateId } from './type-helpers.js';

export const HOOK_NAMES: readonly HookName[] = ['enter', 'update', 'exit'];

type Edges = Record<string, readonly StateId[]>;
type Hooks = Partial<Record<HookName, Hook | undefined>>;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript demands `any[]` of a mixin's base.
type MixinArgs = any[];
type HasGraph = new (...args: MixinArgs) => { readonly graph: Graph };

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
): Base & (new (...args: MixinArgs) => Describing) {
  return class extends base implements Describing {
    get states(): StateId[] {
      return [...this.graph.nodes.values()].filter((node) => !node.disabled).map((node) => node.id);
    }

    on(states: Selection, first?: Hooks | Hook, update?: Hook, exit?: Hook): this {
      const hooks = first && typeof first === 'object' ? first : { enter: first, update, exit };
      checkHooks(this.graph, hooks);
      for (const node of this.graph.select(states)) {
        for (const name of HOOK_NAMES) {
          const hook = hooks[name];
          if (hook) setHooks(node, name, [...node.hooks[name], hook]);
        }
      }
      return this;
    }

    off(states: Selection, hooks?: Hooks): this {
      if (hooks) checkHooks(this.graph, hooks);
      for (const node of this.graph.select(states)) {
        for (const name of HOOK_NAMES) {
          const bound = node.hooks[name];
          const last = bound.lastIndexOf(hooks?.[name] as Hook);
          const kept = bound.filter((hook, index) => (hooks ? index !== last : hook.pinned));
          setHooks(node, name, kept);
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
            `the state ${quote(this.graph.nodes.get(id)?.name ?? id)} needs a row in allow().`,
          );
        }
      }
      for (const node of this.graph.select(ids)) node.row = rows.get(String(node.id));
      this.graph.rows = rows;
      return this;
    }

    disable(states: Selection): this {
      for (const node of this.graph.select(states)) node.disabled = true;
      return this;
    }

    enable(states: Selection): this {
      for (const node of this.graph.select(states)) node.disabled = false;
      return this;
    }

    clear(): this {
      this.graph.moments.clearing?.(this.graph);
      for (const node of this.graph.select('*')) Object.assign(node, noBindings());
      this.graph.rows = this.graph.cells = undefined;
      return this;
    }
  };
}

function checkHooks(graph: Graph, hooks: Hooks): void {
  for (const [name, hook] of Object.entries<unknown>(hooks)) {
    if (!HOOK_NAMES.includes(name as HookName)) {
      throw graph.error(
        'invalid-hook',
        `unknown hook ${quote(name)}. Its hooks are ${HOOK_NAMES.join(', ')}.`,
      );
    }
    if (hook) checkHook(graph, `the hook ${quote(name)}`, hook);
  }
}
