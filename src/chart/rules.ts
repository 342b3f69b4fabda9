import { jumpTo } from '../nest/internal.js';
import type { Draft } from '../rules/internal.js';
import { originOf, type Graph, type Node, type Visit } from '../seam/index.js';
import {
  ComputedTarget,
  candidatesOf,
  isComputed,
  type Picker,
  type Target,
} from '../targets/internal.js';
import { refusingPromises } from './compile.js';
import { DEFAULT, REMAIN, type ChartTarget, type ResolvedRule } from './resolved.js';
import { isDropped } from './sections.js';

/** A chart's rule as one of `enum-fsm/rules`. */
export function draftRule(graph: Graph, rule: ResolvedRule): Omit<Draft, 'nodes'> {
  const draft = draftOf(graph, rule);
  return Object.assign(draft, {
    keepsState: candidatesOf(draft.to).some(({ to }) => to === 'origin'),
  });
}

function draftOf(graph: Graph, rule: ResolvedRule): Omit<Draft, 'nodes'> {
  const { label } = rule;
  if (rule.kind === 'switch') {
    const input = refusingPromises(rule.input);
    const cases = new Map<string, ComputedTarget>();
    for (const [value, to] of rule.cases)
      cases.set(value, branchTo(graph, to, `${label ?? ''} is ${value}`));
    const pick: Picker = (visit, cause) => cases.get(String(input(visit)))?.pick(visit, cause);
    const candidates = Array.from(cases.values()).flatMap((branch) => branch.candidates);
    return { kind: 'when', label, to: new ComputedTarget(candidates, pick) };
  }
  if (rule.kind === 'when' && (rule.otherwise !== REMAIN || rule.to === REMAIN)) {
    const guard = refusingPromises(rule.guard);
    const ifTrue = branchTo(graph, rule.to, label);
    const ifFalse = branchTo(graph, rule.otherwise, `not ${label ?? ''}`);
    const pick: Picker = (visit, cause) => (guard(visit) ? ifTrue : ifFalse).pick(visit, cause);
    const candidates = [...ifTrue.candidates, ...ifFalse.candidates];
    return { kind: 'when', label, to: new ComputedTarget(candidates, pick) };
  }
  return Object.assign({}, rule, { to: targetFor(graph, rule.to) });
}

function targetFor(graph: Graph, to: ChartTarget): Target {
  if (to === REMAIN) return new ComputedTarget([], () => undefined);
  if (to === DEFAULT) return new ComputedTarget([{ to: 'origin' }], pickOrigin);
  return typeof to === 'object' ? jumpTo(to.graph(), to.graph().node(to.state)) : graph.node(to);
}

/** One of the targets that a rule chooses among, under a label of its own. */
function branchTo(graph: Graph, to: ChartTarget, label: string | undefined): ComputedTarget {
  const target = targetFor(graph, to);
  const pick = isComputed(target) ? target.pick : () => target;
  return new ComputedTarget(candidatesOf(target, label), pick);
}

function pickOrigin({ machine }: Visit): Node | undefined {
  const origin = originOf(machine);
  return isDropped(origin) ? machine.graph.initial : origin;
}
