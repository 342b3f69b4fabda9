// Users' code that was under way. A promise or a closure cannot be saved, only begun again.
import { endedTasks, tasksOf } from '../../async/internal.js';
import { openStays } from '../../during/internal.js';
import {
  holdOf,
  partsOf,
  quote,
  workOf,
  type Hook,
  type Node,
  type Visit,
} from '../../seam/index.js';
import { isPaused } from '../../stack/internal.js';
import type { MachineKeeper, VisitKeeper } from '../keeper.js';
import { TASKS } from '../kinds.js';
import { misfitIn } from '../level.js';
import { claim, marksOf } from '../match.js';

function refusal({ machine, node }: Visit, what: string): Error {
  return machine.graph.error(
    'invalid-argument',
    `cannot save ${quote(node.name)}: a snapshot cannot hold ${what}. Await settled() or leave the state first, write it as a sequence or a task, or pass { rerun: true } to have hooks and stays begin again.`,
  );
}

/** Whether an async exit keeps a visit from becoming the current one. */
function isArriving(visit: Visit): boolean {
  return holdOf(visit.machine)?.next === visit;
}

function plainHooksOf(node: Node): readonly Hook[] {
  return partsOf(node.enter).filter(({ begins }) => !begins);
}

export const entering: VisitKeeper = {
  capture(visit, { rerun }) {
    const arrival = isArriving(visit)
      ? { owed: [isPaused(visit) ? ('resume' as const) : ('enter' as const)] }
      : undefined;
    const all = workOf(visit);
    const work = all.length ? all.filter(({ hook }) => !hook.begins) : all;
    if (!work.length) return arrival;
    const running = work.flatMap(({ hook, role }) => (role === 'enter' ? hook : []));
    if (!rerun)
      throw refusal(visit, `its unfinished async ${running.length ? 'enter hook' : 'callback'}`);
    const hooks = plainHooksOf(visit.node);
    const unfinished = hooks.flatMap((hook, position) => (running.includes(hook) ? position : []));
    return unfinished.length ? { ...arrival, unfinished, hookCount: hooks.length } : arrival;
  },
  fit({ owed, unfinished, hookCount }, plan) {
    plan.enters = !unfinished && !!owed?.includes('enter');
    plan.resumes = !!owed?.includes('resume');
    if (!unfinished) return;
    const { node, level } = plan.place;
    // Version 1 counts tasks and stays too.
    const hooks = level.terms.hasMarks ? plainHooksOf(node) : partsOf(node.enter);
    if (
      (hookCount ?? hooks.length) !== hooks.length ||
      unfinished.some((position) => !hooks[position])
    ) {
      const problem =
        'an enter hook was unfinished, and the number of enter hooks has changed since';
      throw misfitIn(plan.place, problem, 'Put the hooks back as they were');
    }
    plan.hooks.push(...unfinished.map((position) => hooks[position] as Hook));
  },
};

export const tasks: VisitKeeper = {
  capture(visit) {
    const all = tasksOf(visit.node);
    if (!all.length || (isArriving(visit) && !isPaused(visit))) return undefined;
    const ended = all.map((task) => !!endedTasks.get(visit)?.has(task));
    return { taskMarks: marksOf(TASKS, all), ended };
  },
  fit({ taskMarks, ended, waiting }, plan) {
    const { node, level } = plan.place;
    const all = tasksOf(node);
    if (!all.length && !taskMarks) return;
    const owners = claim(TASKS, all, plan, taskMarks, taskMarks ?? []);
    const over = new Set(
      level.terms.hasMarks
        ? all.filter((task) => ended?.[owners.indexOf(task)])
        : all.filter(({ enter }) => !plan.hooks.includes(enter)),
    );
    plan.parts.push((visit) => endedTasks.set(visit, over));
    // A visit that is on its way out has no use for a result.
    if (!waiting?.some(({ own }) => own))
      for (const task of all) if (!over.has(task)) plan.hooks.push(task.enter);
  },
};

/** Nothing of a stay is saved. It begins again with its state's next tick. */
export const stays: MachineKeeper = {
  capture(machine, { rerun }) {
    const open = rerun ? undefined : openStays.get(machine);
    if (open)
      for (const { visit } of open.values())
        throw refusal(visit, 'the variables of its open during()');
    return undefined;
  },
};
