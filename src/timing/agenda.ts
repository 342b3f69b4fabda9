// What a tree is waiting for. It only reads the extras' state, so they carry no code for it.
import { childrenOf, families, isInSync, links, regionsOf } from '../nest/internal.js';
import { actsOnce, drawnDelays, firedRules, judge, planOf, type Rule } from '../rules/internal.js';
import {
  departuresOf,
  holdOf,
  momentsOf,
  passes,
  type Cause,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { cursorsOf, scriptsOf } from '../sequence/internal.js';
import { isPaused } from '../stack/internal.js';
import { TOLERANCE, isComputed, timeLeft, whyRefusedTo, type Target } from '../targets/internal.js';
import { keptEvents } from './buffer.js';
import { coolings } from './cooldown.js';
import { waits } from './wait.js';

const STEP: Cause = { kind: 'sequence', reenter: true };

export interface Agenda {
  /** The time to the next deadline, or `Infinity`. */
  next: number;
  /** Whether something waits for ticks, and not for a time. */
  needsTicks: boolean;
}

/** Inside a step, as it calls the guards of timers that are due. */
export function agendaOf(root: Machine): Agenda {
  const agenda = { next: Infinity, needsTicks: !!keptEvents.get(root)?.size };
  if (holdOf(root)) for (const departure of departuresOf(root)) addWaits(agenda, departure);
  else for (const visit of tickedVisitsOf(root)) addVisit(agenda, visit);
  return agenda;
}

/** The visits that a tick reaches: the root's, and all inside it. */
export function tickedVisitsOf({ visit }: Machine): Visit[] {
  const visits = visit ? [visit] : [];
  for (const outer of visits)
    for (const child of childrenOf(outer)) if (child.visit) visits.push(child.visit);
  return visits.filter((one) => !isPaused(one));
}

function addVisit(agenda: Agenda, visit: Visit): void {
  const { machine, node } = visit;
  const { polled, timed } = planOf(machine.graph, node);
  const isAtClosedExit = links.get(machine)?.region?.exits.has(node);
  const hasUpdates = node.hooks.update.some((hook) => !hook.isIdle?.(visit as never));
  const isStranded = momentsOf(machine.graph).isStranded?.(visit);
  if (polled.length || hasUpdates || isAtClosedExit || isStranded) agenda.needsTicks = true;
  if (awaitsChildren(visit)) addDeadline(agenda, 0);

  for (const rule of timed) addTimer(agenda, visit, rule);
  for (const { left } of coolings.get(machine) ?? []) addDeadline(agenda, left);
  addWaits(agenda, visit);
  addSequences(agenda, visit);
}

function addDeadline(agenda: Agenda, timeLeft: number): void {
  agenda.next = Math.min(agenda.next, Math.max(timeLeft, 0));
}

/** Whether the next tick will start or stop a child, whose deadlines only show then. */
function awaitsChildren(visit: Visit): boolean {
  const family = families.get(visit);
  return family ? !isInSync(family) : regionsOf(visit.node).length > 0;
}

function addTimer(agenda: Agenda, visit: Visit, rule: Rule): void {
  if (firedRules.get(visit)?.has(rule)) return;
  const delay = typeof rule.delay === 'number' ? rule.delay : drawnDelays.get(visit)?.get(rule);
  if (delay === undefined)
    addDeadline(agenda, 0); // The next tick draws it.
  else if (!isDue(visit, delay)) addDeadline(agenda, timeLeft(visit, delay));
  else if (wouldFire(visit, rule)) addDeadline(agenda, 0);
  else agenda.needsTicks = true;
}

function isDue(visit: Visit, delay: number): boolean {
  return delay < Infinity && timeLeft(visit, delay) <= delay * TOLERANCE;
}

function wouldFire(visit: Visit, rule: Rule): boolean {
  if (rule.callback) return passes(rule.guard, visit);
  const verdict = judge(rule, visit, undefined, true);
  // A jump to a state that is active already is used up by that.
  return typeof verdict !== 'string' || (verdict === 'current' && actsOnce(rule));
}

function addWaits(agenda: Agenda, visit: Visit): void {
  for (const { duration, elapsed, onProgress } of waits.get(visit) ?? []) {
    addDeadline(agenda, duration - elapsed);
    if (onProgress) agenda.needsTicks = true;
  }
}

function addSequences(agenda: Agenda, visit: Visit): void {
  const cursors = cursorsOf(visit);
  if (cursors.length < scriptsOf(visit.node).length) addDeadline(agenda, 0);
  for (const { script, step, since, duration, isWaiting } of cursors) {
    const current = script.steps[step];
    if (current === undefined) continue;
    if (duration !== undefined) addDeadline(agenda, timeLeft(visit, since + duration));
    else if (!isWaiting || (current.kind === 'go' && hasOpened(visit, current.to)))
      addDeadline(agenda, 0);
    if (current.kind !== 'wait') agenda.needsTicks = true;
  }
}

/** A `go` step that had to wait may have been freed later in the same tick, as by a child's cooldown. */
function hasOpened(visit: Visit, target: Target): boolean {
  if (isComputed(target) && target.traits.isDrawn) return false; // Its weights are the user's code.
  const to = isComputed(target) ? target.resolve(visit, STEP, true) : target;
  return to !== undefined && !whyRefusedTo(to, visit, STEP, undefined, undefined, true);
}
