// How the stack attaches to the engine: pausing, resuming, and changes that meet a paused visit.
import { childrenOf, hasHistory, nextLegs, visitAbove } from '../nest/internal.js';
import {
  Order,
  Slot,
  Visit,
  arrive,
  attach,
  callOffChange,
  commit,
  leave,
  listOf,
  markLeaving,
  move,
  request,
  runHook,
  stopped,
  type Cause,
  type Extra,
  type Hook,
  type Machine,
  type StateLists,
} from '../seam/index.js';
import { deferred, isPaused, stacks, unwoundStacks, type Deferred } from './state.js';

export const pauseHooks: StateLists<Hook> = /* @__PURE__ */ new Slot();
export const resumeHooks: StateLists<Hook> = /* @__PURE__ */ new Slot();

const stacking: Extra = {
  order: Order.Stack,
  diverts(visit, next, cause, isOwn) {
    if (next && isPaused(visit)) {
      defer(visit, { next, cause, isOwn: !!isOwn });
      return true;
    }
    return !next || next.machine === visit.machine ? changeOnStack(visit, next, cause) : undefined;
  },
  beforeEnter(visit) {
    const stack = stacks.get(visit.machine);
    if (stack?.at(-1) !== visit || visit.machine.visit !== visit) return undefined;
    stack.pop();
    resume(visit);
    return true;
  },
  refused(asker, _to, obstacle) {
    // A paused machine that is asked for the state it is in no longer wants to go elsewhere.
    const visit = asker instanceof Visit || obstacle !== 'current' ? undefined : asker.visit;
    if (visit)
      deferred.set(
        visit,
        deferred.get(visit)?.filter(({ isOwn }) => isOwn),
      );
  },
  changed(machine) {
    if (machine.visit) unwoundStacks.set(machine, undefined);
  },
  forget(machine) {
    stacks.set(machine, undefined);
    unwoundStacks.set(machine, undefined);
  },
};

/** Marks a visit as paused. Nothing ticks it, so it stands still. */
export function freeze(visit: Visit): void {
  attach(visit.machine.graph, stacking);
  if (!isPaused(visit)) deferred.set(visit, []);
}

export function putOnStack(visit: Visit): void {
  (stacks.get(visit.machine) ?? stacks.set(visit.machine, [] as Visit[])).push(visit);
}

/** Keeps a change for the resume, in place of an earlier one of its kind. */
export function defer(visit: Visit, latest: Deferred): void {
  const others = deferred.get(visit)?.filter(({ isOwn }) => isOwn !== latest.isOwn) ?? [];
  deferred.set(visit, [...others, latest]);
  if (latest.isOwn) markLeaving(visit);
}

/** Pauses a visit and those inside it, innermost first. */
export function pause(visit: Visit): void {
  freeze(visit);
  visitsInside(visit).reverse().forEach(pause);
  runAll(pauseHooks, visit);
}

/** Resumes a visit and those inside it. The changes that waited for that follow, innermost first. */
export function resume(visit: Visit): void {
  const { machine } = visit;
  const changes = deferred.get(visit) ?? [];
  const above = visitAbove(machine);
  deferred.set(visit, undefined);
  runAll(resumeHooks, visit);
  visitsInside(visit).forEach(resume);
  for (const { next, cause, isOwn } of changes) {
    if (isOwn) commit(visit, next, cause);
    else request(machine, () => above === visitAbove(machine) && move(next, cause));
  }
}

function visitsInside(visit: Visit): Visit[] {
  return childrenOf(visit).flatMap((child) => child.visit ?? []);
}

function runAll(hooks: StateLists<Hook>, visit: Visit): void {
  for (const hook of listOf(hooks, visit.machine.graph, visit.node))
    runHook('callback', hook, visit);
}

/** Exits paused visits, top first, until `depth` are left. */
export function leaveDownTo(machine: Machine, depth: number, next: Visit | undefined): void {
  const stack = stacks.get(machine) ?? [];
  while (stack.length > depth) {
    leave(stack.at(-1) as Visit, next);
    stack.pop();
  }
}

/** Sees to what a change does below the top of the stack. `true` if the engine has no more to do. */
function changeOnStack(top: Visit, fresh: Visit | undefined, cause: Cause): true | undefined {
  const { machine } = top;
  const stack = stacks.get(machine) ?? [];
  unwoundStacks.set(machine, stack.length ? [...stack, top] : undefined);
  const clearsAll = !fresh || cause.wildcard;
  const paused = clearsAll ? undefined : stack.find(({ node }) => node === fresh.node);
  if (!paused && cause.kind === 'pop') {
    callOffChange(top); // What was below it has been unwound since it asked.
    return true;
  }
  if (!paused && !(clearsAll && stack.length)) return undefined;

  const next = paused ?? fresh;
  leave(top, next);
  // A visit that resumes stays on the stack until the arrival, where a stop will find it.
  const [bottom] = stack;
  leaveDownTo(machine, paused ? stack.indexOf(paused) + 1 : 0, next);
  if (!fresh && hasHistory(machine)) {
    arrive(machine, undefined, cause);
    stopped.set(machine, { last: bottom }); // History comes back to this, as nothing could be popped.
    return true;
  }
  if (!paused) return undefined;
  if (fresh && fresh !== paused) keepRestOfJump(fresh, cause);
  arrive(machine, paused, cause);
  return true;
}

/** For a jump through a state that resumes instead: keeps the rest of its way for that moment. */
function keepRestOfJump(unused: Visit, cause: Cause): void {
  const next = nextLegs.get(unused)?.next;
  const current = next?.machine.visit;
  if (!next || !current || !isPaused(current)) return;
  if (current.node === next.node) {
    keepRestOfJump(next, cause);
    return;
  }
  // It has been accepted, so it is not judged again, and replaces what was waiting.
  deferred.set(current, []);
  defer(current, { next, cause, isOwn: true });
}
