import {
  Phase,
  childrenOf,
  extensionOf,
  recordsOf,
  request,
  runCallback,
  type Deferred,
  type Hook,
  type Node,
  type Visit,
} from '../seam/index.js';

export interface StackHook {
  readonly moment: 'pause' | 'resume';
  /** Without nodes, it is for every state. */
  readonly nodes: readonly Node[] | undefined;
  readonly hook: Hook;
}

declare module '../core/records.js' {
  interface GraphRecords {
    stackHooks?: readonly StackHook[];
  }
}

/** Pauses a visit and those inside it, innermost first. Nothing ticks them, so they stand still. */
export function pause(visit: Visit): void {
  recordsOf(visit).paused = [];
  childrenOf(visit).reverse().forEach(pause);
  runStackHooks(visit, 'pause');
}

/** Resumes a visit and those inside it. The changes that waited for that follow, innermost first. */
export function resume(visit: Visit): void {
  const records = recordsOf(visit);
  const { paused = [] } = records;
  records.paused = undefined;
  runStackHooks(visit, 'resume');
  childrenOf(visit).forEach(resume);
  for (const deferred of paused) replay(visit, deferred);
}

function replay(visit: Visit, { next, cause, isOwn }: Deferred): void {
  const { machine } = visit;
  if (!isOwn) {
    machine[cause.kind === 'reenter' ? 'reenter' : 'go'](next.state, next.data);
    return;
  }
  request(machine, () => {
    if (visit.phase !== Phase.Ended) machine.graph.engine.change(visit, next, cause);
  });
}

function runStackHooks(visit: Visit, now: StackHook['moment']): void {
  for (const { moment, nodes, hook } of extensionOf(visit.machine.graph)?.records.stackHooks ??
    []) {
    if (moment === now && (!nodes || nodes.includes(visit.node))) runCallback(hook, visit);
  }
}
