// A snapshot refers to the `after` rules that leave a mark on a visit by their position.
import {
  actsOnce,
  books,
  drawnDelays,
  firedRules,
  ownRules,
  type Rule,
} from '../../rules/internal.js';
import type { Graph, Node } from '../../seam/index.js';
import { Fault, amount, flag, list, or, type Check } from '../checks.js';
import type { Keeper } from '../keeper.js';

type Timers = (graph: Graph, node: Node) => readonly Rule[];

const timed: Timers = (graph, node) => books.get(graph)?.planOf(graph, node).timed ?? [];
const drawing: Timers = (graph, node) =>
  timed(graph, node).filter(({ delay }) => typeof delay === 'function');
const firing: Timers = (graph, node) => timed(graph, node).filter(actsOnce);

function onePer(timers: Timers, check: Check): Check {
  return list((value, scope, all, index) => {
    if (!timers(scope.graph, scope.node as Node)[index as number])
      throw new Fault('is for one of the timers that this machine does not have');
    check(value, scope, all, index);
  });
}

export const rules: Keeper = {
  declares: (node) => ownRules.get(node)?.length,
  visit: {
    capture(visit) {
      const { machine, node } = visit;
      const drawn = drawnDelays.get(visit);
      const fired = firedRules.get(visit);
      if (!drawn && !fired) return undefined;
      return {
        delays: drawing(machine.graph, node)
          .map((rule) => drawn?.get(rule) ?? null)
          .map((delay) => (delay === Infinity ? 'never' : delay)),
        fired: firing(machine.graph, node).map((rule) => !!fired?.has(rule)),
      };
    },
    checks: {
      delays: onePer(drawing, or(null, or('never', amount))),
      fired: onePer(firing, flag),
    },
    rebuild(visit, { delays, fired }) {
      const { machine, node } = visit;
      if (!delays.length && !fired.length) return;
      firedRules.set(
        visit,
        new Set(firing(machine.graph, node).filter((_, index) => fired[index])),
      );
      const drawn = drawnDelays.set(visit, new Map<Rule, number>());
      drawing(machine.graph, node).forEach((rule, index) => {
        const delay = delays[index] ?? null;
        if (delay !== null) drawn.set(rule, delay === 'never' ? Infinity : delay);
      });
    },
  },
};
