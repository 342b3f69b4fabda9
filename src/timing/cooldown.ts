import {
  TOLERANCE,
  checkDuration,
  extend,
  graphOf,
  machineOf,
  pin,
  recordsOf,
  type Describable,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';

export interface Cooling {
  readonly node: Node;
  left: number;
}

declare module '../core/records.js' {
  interface NodeRecords {
    cooldown?: number;
  }
  interface MachineRecords {
    cooling?: readonly Cooling[];
  }
}

/** After a machine leaves `state`, that state is closed to it for `duration` of its ticks. */
export function cooldown<S extends StateId, T extends Types>(
  fsm: Describable<S, T>,
  state: NoInfer<S | readonly S[]>,
  duration: number,
): void {
  const graph = graphOf(fsm);
  checkDuration(graph, 'the duration of cooldown()', duration);
  for (const node of graph.select([state].flat())) {
    const records = recordsOf(node);
    if (records.cooldown === undefined) node.exit = [...node.exit, pin(startCooling)];
    records.cooldown = duration;
  }
  const engine = extend(graph);
  if (!engine.gates.includes(isCool)) engine.gates.push(isCool);
  engine.add('beforeTick', cool);
}

/** The time until a machine may enter `state` again, or 0. */
export function cooldownLeft<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  state: NoInfer<S>,
): number {
  const self = machineOf(machine);
  return coolingOf(self, self.graph.find(state))?.left ?? 0;
}

export function coolingOf(machine: Machine, node: Node): Cooling | undefined {
  const all = machine.records?.cooling;
  if (!all || node.records?.cooldown === undefined) return undefined;
  for (const cooling of all) if (cooling.node === node && cooling.left > 0) return cooling;
  return undefined;
}

function isCool(node: Node, machine: Machine): boolean {
  return !coolingOf(machine, node);
}

function startCooling({ machine, node }: Visit): void {
  const records = recordsOf(machine);
  const others = records.cooling?.filter((cooling) => cooling.node !== node) ?? [];
  records.cooling = [...others, { node, left: node.records?.cooldown ?? 0 }];
}

function cool({ machine }: Visit): void {
  const all = machine.records?.cooling;
  if (!all) return;
  for (const cooling of all) {
    cooling.left -= machine.root.dt;
    if (cooling.left <= (cooling.node.records?.cooldown ?? 0) * TOLERANCE) cooling.left = 0;
  }
}
