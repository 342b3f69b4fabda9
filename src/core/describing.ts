import { checkHook, checkObject, isHook } from './checks.js';
import { quote } from './errors.js';
import { graphOf, mayBeNumber, type Graph, type Selection } from './graph.js';
import { fold } from './hooks.js';
import { makeNode, partsOf, type Hook, type HookName, type Node } from './node.js';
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
  onEach(table: Record<string, Hooks>): this;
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
      const { nodes, unseen } = this.graph;
      // Among strings, a key such as '0' is listed as one, until it is seen to be a number.
      const areStrings =
        nodes.size && Array.from(nodes.keys()).every((id) => typeof id === 'string');
      const all = [
        ...Array.from(nodes.values()),
        ...Array.from(areStrings && unseen ? unseen.values() : []),
      ];
      return all.filter((node) => !node.disabled).map((node) => node.id);
    }

    on(states: Selection, first?: Hooks | Hook, update?: Hook, exit?: Hook): this {
      const graph = graphOf(this).noteEdit();
      const hooks = readHooks(graph, first, update, exit);
      for (const node of graph.select(states)) addHooks(node, hooks);
      return this;
    }

    onEach(table: Record<string, Hooks>): this {
      const graph = graphOf(this).noteEdit();
      const rows = Object.entries(checkObject(graph, 'the table', table)).map(([key, hooks]) => {
        if (!mayBeNumber(key) || !graph.nodes.has(+key)) graph.find(key);
        return [key, readHooks(graph, hooks)] as const;
      });
      for (const [key, hooks] of rows) addHooks(graph.nodeForKey(key), hooks);
      return this;
    }

    off(states: Selection, hooks?: Hooks): this {
      const graph = graphOf(this).noteEdit();
      readHooks(graph, hooks);
      for (const node of graph.select(states)) {
        for (const name of HOOK_NAMES) {
          const bound = partsOf(node[name]);
          const last = bound.lastIndexOf(hooks?.[name] as Hook);
          const kept = bound.filter((hook, index) => (hooks ? index !== last : hook.pinned));
          node[name] = fold(name, kept);
        }
      }
      return this;
    }

    allow(edges: Edges): this {
      const graph = graphOf(this).noteEdit();
      const rows = new Map(Object.entries(checkObject(graph, 'the table', edges)));
      const keys = Array.from(rows.keys());
      const ids = [
        ...Array.from(graph.nodes.keys()),
        ...keys.filter((key) => key !== '*' && !mayBeNumber(key)),
      ].concat(...Array.from(rows.values()));
      for (const id of [...ids, ...keys]) {
        if (!Array.isArray(rows.get(String(id)))) {
          throw graph.error(
            'unknown-state',
            `the state ${quote(graph.nodes.get(id)?.name ?? id)} needs a row in allow().`,
          );
        }
      }
      graph.select(ids);
      const shared = rows.get('*') ?? [];
      rows.delete('*');
      for (const [key, own] of rows) {
        const added = shared.filter((to) => own.length && String(to) !== key);
        graph.nodeForKey(key).row = added.length ? Array.from(new Set([...own, ...added])) : own;
      }
      graph.rows = rows;
      return this;
    }

    disable(states: Selection): this {
      for (const node of graphOf(this).noteEdit().select(states)) node.disabled = true;
      return this;
    }

    enable(states: Selection): this {
      for (const node of graphOf(this).noteEdit().select(states)) node.disabled = false;
      return this;
    }

    clear(): this {
      const graph = graphOf(this).noteEdit();
      graph.moments.clearing?.(graph);
      for (const node of graph.select('*')) Object.assign(node, makeNode(node.id, node.name));
      graph.rows = graph.cells = undefined;
      return this;
    }
  };
}

/** Adds hooks to the end of a state's lists. */
export function addHooks(node: Node, { enter, update, exit }: Hooks): void {
  if (enter) node.enter = joined('enter', node.enter, enter);
  if (update) node.update = joined('update', node.update, update);
  if (exit) node.exit = joined('exit', node.exit, exit);
}

function joined(name: HookName, earlier: Hook | undefined, hook: Hook): Hook | undefined {
  return earlier ? fold(name, [...partsOf(earlier), hook]) : hook;
}

/** Takes hooks as an object, or one by one. */
function readHooks(graph: Graph, first?: Hooks | Hook, update?: Hook, exit?: Hook): Hooks {
  const hooks = first && typeof first === 'object' ? first : { enter: first, update, exit };
  if (hooks === first && (update ?? exit))
    throw graph.error('invalid-hook', 'a hook follows an object of hooks. Put it in the object.');
  for (const name in hooks) {
    const hook = hooks[name as HookName];
    if (name !== 'enter' && name !== 'update' && name !== 'exit') {
      throw graph.error(
        'invalid-hook',
        `unknown hook ${quote(name)}. Its hooks are ${HOOK_NAMES.join(', ')}.`,
      );
    }
    if (hook && !isHook(hook)) checkHook(graph, `the hook ${quote(name)}`, hook);
  }
  return hooks;
}
