import { jumpTo } from '../nest/internal.js';
import type { Draft } from '../rules/internal.js';
import { originOf, type Graph, type Node, type Visit } from '../seam/index.js';
import { ComputedTarget, type Candidate, type Picker, type Target } from '../targets/internal.js';
import { refusingPromises } from './compile.js';
import {
  DEFAULT,
  REMAIN,
  type ChartTarget,
  type DistantState,
  type ResolvedRule,
} from './resolved.js';
import { isDropped } from './sections.js';

/** A chart's rule as one of `enum-fsm/rules`. */
export function draftRule(graph: Graph, rule: ResolvedRule): Omit<Draft, 'nodes'> {
  const { label } = rule;
  if (rule.kind === 'switch') {
    const input = refusingPromises(rule.input);
    const picks = new Map(
      Array.from(rule.cases).map(([value, target]) => [value, pickOf(graph, target)]),
    );
    const pick: Picker = (visit, cause) => picks.get(String(input(visit)))?.(visit, cause);
    const candidates = Array.from(rule.cases).flatMap(([value, target]) =>
      candidatesOf(graph, target, `${label ?? ''} is ${value}`),
    );
    return { kind: 'when', label, to: new ComputedTarget(candidates, pick) };
  }
  if (rule.kind === 'when' && (rule.otherwise !== REMAIN || rule.to === REMAIN)) {
    const guard = refusingPromises(rule.guard);
    const ifTrue = pickOf(graph, rule.to);
    const ifFalse = pickOf(graph, rule.otherwise);
    const pick: Picker = (visit, cause) => (guard(visit) ? ifTrue : ifFalse)(visit, cause);
    const candidates = [
      ...candidatesOf(graph, rule.to, label),
      ...candidatesOf(graph, rule.otherwise, `not ${label ?? ''}`),
    ];
    return { kind: 'when', label, to: new ComputedTarget(candidates, pick) };
  }
  return { ...rule, to: targetFor(graph, rule.to, label) };
}

function targetFor(graph: Graph, to: ChartTarget, label: string | undefined): Target {
  if (typeof to === 'object') return jumpOf(to);
  if (typeof to === 'symbol')
    return new ComputedTarget(candidatesOf(graph, to, label), pickOf(graph, to));
  return graph.node(to);
}

function jumpOf({ graph, state }: DistantState): ComputedTarget {
  return jumpTo(graph(), graph().node(state));
}

function pickOf(graph: Graph, target: ChartTarget): Picker {
  if (typeof target === 'object') return jumpOf(target).pick;
  if (target === DEFAULT) return pickOrigin;
  const node = target === REMAIN ? undefined : graph.node(target);
  return () => node;
}

function pickOrigin({ machine }: Visit): Node | undefined {
  const origin = originOf(machine);
  return isDropped(origin) ? machine.graph.initial : origin;
}

function candidatesOf(graph: Graph, target: ChartTarget, label: string | undefined): Candidate[] {
  if (typeof target === 'object')
    return jumpOf(target).candidates.map((one) => ({ ...one, label }));
  return target === REMAIN
    ? []
    : [{ to: target === DEFAULT ? 'origin' : graph.node(target), label }];
}
