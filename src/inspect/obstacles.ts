import { Status, nameOf, quote, type Machine, type Node, type StateId } from '../seam/index.js';
import { coolingOf } from '../timing/cooldown.js';
import { formatTime } from './words.js';

/** What keeps a machine from going to a state now, in words. */
export function obstacles(machine: Machine, to: StateId): string[] {
  const { graph } = machine;
  const node = graph.find(to);
  const from: Node | undefined = machine.visit?.node ?? graph.initial;
  const name = quote(nameOf(graph, to));
  const cooling = coolingOf(machine, node);
  const found: string[] = [];
  if (machine.status === Status.Stopped)
    found.push(machine.root === machine ? 'the machine has stopped' : 'the machine is not active');
  else if (node === from) found.push(`it is already in ${name}`);
  else if (from?.row && !from.row.includes(to))
    found.push(`there is no edge from ${quote(nameOf(graph, from.id))} to ${name}`);
  if (!node.enabled) found.push(`${name} is disabled`);
  if (cooling && node !== from)
    found.push(`${name} is cooling down, with ${formatTime(cooling.left)} left`);
  return found;
}
