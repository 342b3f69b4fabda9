// The `after` rules that have fired and left their state standing, or have drawn their delays.
import { NONE } from '../../nest/internal.js';
import { actsOnce, books, drawnDelays, firedRules, type Rule } from '../../rules/internal.js';
import type { Graph, Node } from '../../seam/index.js';
import type { VisitKeeper } from '../keeper.js';
import { TIMERS } from '../kinds.js';
import { claim, marksOf } from '../match.js';

export function timersOf(graph: Graph, node: Node): readonly Rule[] {
  return books.get(graph)?.planOf(graph, node).timed ?? NONE;
}

function draws({ delay }: Rule): boolean {
  return typeof delay === 'function';
}

export const timers: VisitKeeper = {
  capture(visit) {
    const drawn = drawnDelays.get(visit);
    const done = firedRules.get(visit);
    if (!drawn && !done) return undefined;
    const all = timersOf(visit.machine.graph, visit.node);
    const delays = all
      .map((rule) => drawn?.get(rule) ?? null)
      .map((delay) => (delay === Infinity ? 'never' : delay));
    const fired = all.map((rule) => !!done?.has(rule));
    const hasProgress = fired.includes(true) || delays.some((delay) => delay !== null);
    return hasProgress ? { timerMarks: marksOf(TIMERS, all), delays, fired } : undefined;
  },
  fit({ timerMarks, delays = NONE, fired = NONE }, plan) {
    if (!delays.length && !fired.length) return;
    const { node, level } = plan.place;
    const all = timersOf(level.graph, node);
    /** The timers that have made one kind of progress, and still can. Version 1 lists only those that could. */
    const ownersOf = (
      can: (rule: Rule) => boolean,
      progress: readonly boolean[],
    ): (Rule | undefined)[] =>
      claim(TIMERS, level.terms.hasMarks ? all : all.filter(can), plan, timerMarks, progress).map(
        (rule, index) => (rule && progress[index] && can(rule) ? rule : undefined),
      );
    const done = new Set(ownersOf(actsOnce, fired).flatMap((rule) => rule ?? []));
    const drawn = new Map<Rule, number>();
    for (const [index, rule] of ownersOf(
      draws,
      delays.map((delay) => delay !== null),
    ).entries())
      if (rule) drawn.set(rule, delays[index] === 'never' ? Infinity : (delays[index] as number));
    plan.parts.push((visit) => {
      firedRules.set(visit, done);
      drawnDelays.set(visit, drawn);
    });
  },
};
