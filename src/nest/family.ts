// Runs the children of one visit: ticks them, offers them events, follows their exits, stops them.
import {
  STOP,
  Visit,
  change,
  commit,
  hasEnded,
  holdOf,
  isLive,
  isOver,
  postpone,
  tick,
  type Machine,
  type Message,
} from '../seam/index.js';
import { whyRefusedTo } from '../targets/internal.js';
import { currentChildrenOf, links, type Family } from './tree.js';

type Offer = (visit: Visit, message: Message) => boolean;

/** Ticks the regions from `first` on. If an async exit interrupts that, it goes on afterwards. */
export function tickChildren(family: Family, first: number): void {
  const { regions, visit } = family;
  for (let index = first; index < regions.length && isLive(visit); index++) {
    const child = index === 0 ? family.firstChild : family.children[index];
    if (child?.visit === undefined) continue;
    tick(child.root, child);
    if (holdOf(child) !== undefined) {
      tickLater(family, index + 1);
      return;
    }
    // An exit whose edge was closed when the child reached it may be open by now.
    if (regions[index]?.exits.size) followExit(child);
  }
}

function tickLater(family: Family, first: number): void {
  const { visit } = family;
  postpone(visit.machine, () => {
    tickChildren(family, first);
    if (!holdOf(visit.machine)) visit.machine.graph.moments.afterTick?.(visit);
  });
}

/** Offers an event to each region, also after an async exit. Says whether one has taken it. */
export function offerToChildren(
  parent: Visit,
  offer: Offer,
  message: Message,
  children: readonly Machine[] = currentChildrenOf(parent),
): boolean {
  let wasTaken = false;
  for (const [index, { visit, root }] of children.entries()) {
    // A region's jump may end the visits of later ones, or start them again under a new parent.
    if (hasEnded(parent)) break;
    if (holdOf(root)) {
      postpone(root, () => offerToChildren(parent, offer, message, children.slice(index)));
      break;
    }
    if (visit && offer(visit, message)) wasTaken = true;
  }
  return wasTaken;
}

/** Sends a child's parent on, if the child is in one of its exits. */
export function followExit(child: Machine): void {
  const { family, region } = links.get(child) ?? {};
  const node = child.visit?.node;
  const to = node && region?.exits.get(node);
  if (!to || !family || region?.isDropped || isOver(family.visit)) return;
  const { visit } = family;
  const cause = { kind: 'exit', label: node.name, reenter: true } as const;
  if (!whyRefusedTo(to, visit, cause)) commit(visit, new Visit(visit.machine, to), cause);
}

/** Stops children, the last one first. */
export function stopAll(children: readonly (Machine | undefined)[]): void {
  for (let index = children.length - 1; index >= 0; index--) {
    const visit = children[index]?.visit;
    if (visit) change(visit, undefined, STOP);
  }
}
