import { jumpTo } from '../nest/internal.js';
import type { Draft } from '../rules/internal.js';
import {
  Computed,
  originOf,
  type Aim,
  type Graph,
  type Node,
  type Outcome,
  type Picker,
  type Visit,
} from '../seam/index.js';
import { refusingPromises } from './compile.js';
import { DEFAULT, REMAIN, type DistantState, type ResolvedRule, type Target } from './resolved.js';
import { isDropped } from './sections.js';

/** A chart's rule as one of `enum-fsm/rules`. */
export function draftRule(graph: Graph, rule: ResolvedRule): Omit<Draft, 'nodes'> {
  const { label } = rule;
  if (rule.kind === 'switch') {
    const input = refusingPromises(rule.input);
    const picks = new Map([...rule.cases].map(([value, target]) => [value, pickOf(graph, target)]));
    const pick: Picker = (visit, cause) => picks.get(String(input(visit)))?.(visit, cause);
    const outcomes = [...rule.cases].flatMap(([value, target]) =>
      outcomesOf(graph, target, `${label ?? ''} is ${value}`),
    );
    return { kind: 'when', label, to: new Computed(outcomes, pick) };
  }
  if (rule.kind === 'when' && (rule.otherwise !== REMAIN || rule.to === REMAIN)) {
    const guard = refusingPromises(rule.guard);
    const ifTrue = pickOf(graph, rule.to);
    const ifFalse = pickOf(graph, rule.otherwise);
    const pick: Picker = (visit, cause) => (guard(visit) ? ifTrue : ifFalse)(visit, cause);
    const outcomes = [
      ...outcomesOf(graph, rule.to, label),
      ...outcomesOf(graph, rule.otherwise, `not ${label ?? ''}`),
    ];
    return { kind: 'when', label, to: new Computed(outcomes, pick) };
  }
  return { ...rule, to: aimOf(graph, rule.to, label) };
}

function aimOf(graph: Graph, to: Target, label: string | undefined): Aim {
  if (typeof to === 'object') return jumpOf(to);
  if (typeof to === 'symbol') return new Computed(outcomesOf(graph, to, label), pickOf(graph, to));
  return graph.node(to);
}

function jumpOf({ graph, state }: DistantState): Computed {
  return jumpTo(graph(), graph().node(state));
}

function pickOf(graph: Graph, target: Target): Picker {
  if (typeof target === 'object') return jumpOf(target).pick;
  if (target === DEFAULT) return pickOrigin;
  const node = target === REMAIN ? undefined : graph.node(target);
  return () => node;
}

function pickOrigin({ machine }: Visit): Node | undefined {
  const origin = originOf(machine);
  return isDropped(origin) ? machine.graph.initial : origin;
}

function outcomesOf(graph: Graph, target: Target, label: string | undefined): Outcome[] {
  if (typeof target === 'object') return jumpOf(target).outcomes.map((one) => ({ ...one, label }));
  return target === REMAIN
    ? []
    : [{ to: target === DEFAULT ? 'origin' : graph.node(target), label }];
}
