import { checkHook } from './checks.js';
import { quote } from './errors.js';
import { graphOf, type Graph, type Selection } from './graph.js';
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
      const { nodes, rows, template } = this.graph;
      const known = [...nodes.values()];
      // Among strings, a key of `allow` such as '0' is taken for one, until it is seen to be a number.
      const areStrings = known.length && known.every(({ id }) => typeof id === 'string');
      const unseen =
        areStrings && !template.disabled
          ? [...(rows?.keys() ?? [])].filter((key) => !nodes.has(key))
          : [];
      return [...known.filter(({ disabled }) => !disabled).map(({ id }) => id), ...unseen];
    }

    on(states: Selection, first?: Hooks | Hook, update?: Hook, exit?: Hook): this {
      const graph = graphOf(this);
      const hooks = first && typeof first === 'object' ? first : { enter: first, update, exit };
      checkHooks(graph, hooks);
      for (const node of graph.select(states)) {
        for (const name of HOOK_NAMES) {
          const hook = hooks[name];
          if (hook) setHooks(node, name, [...node.hooks[name], hook]);
        }
      }
      return this;
    }

    off(states: Selection, hooks?: Hooks): this {
      const graph = graphOf(this);
      if (hooks) checkHooks(graph, hooks);
      for (const node of graph.select(states)) {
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
      const graph = graphOf(this);
      const rows = new Map(Object.entries(edges));
      const ids = [
        ...graph.nodes.keys(),
        // A key such as '0' may be a number: that state is added when its value is first seen.
        ...[...rows.keys()].filter((key) => !mayBeNumber(key)),
        ...[...rows.values()].flat(),
      ];
      for (const id of ids) {
        if (!Array.isArray(rows.get(String(id)))) {
          throw graph.error(
            'unknown-state',
            `the state ${quote(graph.nodes.get(id)?.name ?? id)} needs a row in allow().`,
          );
        }
      }
      for (const node of graph.select(ids)) node.row = rows.get(String(node.id));
      graph.rows = rows;
      return this;
    }

    disable(states: Selection): this {
      for (const node of graphOf(this).select(states)) node.disabled = true;
      return this;
    }

    enable(states: Selection): this {
      for (const node of graphOf(this).select(states)) node.disabled = false;
      return this;
    }

    clear(): this {
      const graph = graphOf(this);
      graph.moments.clearing?.(graph);
      for (const node of graph.select('*')) Object.assign(node, noBindings());
      graph.rows = graph.cells = undefined;
      return this;
    }
  };
}

/** Whether an object's key is how some number is written. */
export function mayBeNumber(key: string): boolean {
  return Number.isFinite(+key) && String(+key) === key;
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
