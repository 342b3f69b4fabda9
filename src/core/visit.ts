import type { Machine } from './machine.js';
import type { Node } from './node.js';
import { Phase } from './phases.js';
import { recordsOf, type VisitRecords } from './records.js';
import { request } from './step.js';
import type { StateId } from './type-helpers.js';

type Go = (to: StateId, data?: unknown) => boolean;

/**
 * One stay in one state. A departure is a second visit that is born `Leaving`,
 * so that hooks, and the code that calls them, only ever see one shape.
 */
export class Visit {
  phase: Phase = Phase.Live;
  time = 0;
  private bound: Go | undefined = undefined;
  from: StateId | undefined = undefined;
  /** A departure's destination. */
  to: StateId | undefined = undefined;
  records: VisitRecords | undefined = undefined;

  constructor(
    readonly machine: Machine,
    readonly node: Node,
    readonly data?: unknown,
  ) {}

  get context(): unknown {
    return this.machine.context;
  }

  get state(): StateId {
    return this.node.id;
  }

  get dt(): number {
    return this.machine.root.dt;
  }

  get entering(): boolean {
    return !!this.records?.scripts;
  }

  get signal(): AbortSignal {
    const controller = (recordsOf(this).controller ??= new AbortController());
    if (this.phase === Phase.Ended) controller.abort();
    return controller.signal;
  }

  /** Bound so that it can be destructured, and only on demand so that a change stays cheap. */
  get go(): Go {
    return (this.bound ??= go.bind(this));
  }

  end(): void {
    this.phase = Phase.Ended;
    this.records?.controller?.abort();
  }
}

function go(this: Visit, to: StateId, data?: unknown): boolean {
  const { machine } = this;
  const { graph } = machine;
  const node = graph.node(to);
  if (
    this.phase !== Phase.Live ||
    node === this.node ||
    !graph.engine.isOpen(this.node, node, machine)
  ) {
    graph.engine.refused?.(machine, node, this);
    return false;
  }
  this.phase = Phase.Leaving;
  const accepted = request(machine, () => {
    if (this.phase !== Phase.Ended) graph.engine.change(this, new Visit(machine, node, data));
  });
  if (!accepted) this.phase = Phase.Live; // The loop limit dropped it.
  return accepted;
}
