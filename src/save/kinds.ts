// What tells one region, timer, task or sequence of a state from the others.
import type { Task } from '../async/internal.js';
import { regionsOf, type Region } from '../nest/internal.js';
import type { Rule } from '../rules/internal.js';
import type { Node } from '../seam/index.js';
import type { Script, Step } from '../sequence/internal.js';
import { marksOf, mention, mentionTarget, type Kind } from './match.js';

export const REGIONS: Kind<Region> = {
  noun: 'child',
  labelOf: ({ label }) => label,
  traitsOf: ({ graph }) => `starts ${graph.initial ? `in ${mention(graph.initial)}` : 'by entry'}`,
};

export const TIMERS: Kind<Rule> = {
  noun: 'timer',
  labelOf: ({ label }) => label,
  traitsOf: ({ delay, to }) =>
    `after ${inWords(delay)} ${to ? `goes to ${mentionTarget(to)}` : 'calls back'}`,
};

export const TASKS: Kind<Task> = {
  noun: 'task',
  traitsOf: ({ done }) => `goes to ${mention(done)}`,
};

export const SEQUENCES: Kind<Script> = {
  noun: 'sequence',
  traitsOf: ({ steps }) => steps.map(stepInWords).join(', '),
};

export function regionMarksOf(node: Node): string[] {
  return marksOf(REGIONS, regionsOf(node));
}

function stepInWords(step: Step): string {
  if ('to' in step) return `go ${mentionTarget(step.to)}`;
  if ('duration' in step) return `${step.kind} ${inWords(step.duration)}`;
  if ('count' in step) return `${step.kind} ${inWords(step.count)}`;
  return 'skip' in step ? `${step.kind}${step.skip}` : step.kind;
}

function inWords(amount: unknown): string {
  return typeof amount === 'number' ? String(amount) : 'a computed amount';
}
