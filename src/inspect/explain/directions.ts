// The shortest way from one state of a machine to another, in words.
import { checksOn } from '../../async/internal.js';
import { obstacleInWords } from '../../reasons/internal.js';
import { GO, quote, whyClosed, type Node } from '../../seam/index.js';
import { waysByGo, waysByRule, type Subject, type Way } from './ways.js';

type WaysFrom = (subject: Subject, from: Node) => Way[];

const allWays: WaysFrom = (...source) => [...waysByRule(...source), ...waysByGo(...source)];

/** A way by rules alone is preferred to one that needs `go`. `undefined` if there is neither. */
export function directions(subject: Subject, from: Node, to: Node): string[] | undefined {
  const needsDetour = from.row !== undefined && !from.row.includes(to.id);
  const waypoints =
    shortestWay(subject, from, to, waysByRule) ??
    (needsDetour ? shortestWay(subject, from, to, allWays) : undefined);
  if (!waypoints) return undefined;

  const between = waypoints.slice(0, -1).map(({ name }) => quote(name));
  const heading = `From ${quote(from.name)}, it goes to ${quote(to.name)}`;
  const lines = waypoints.flatMap((waypoint, index) => {
    const previous = waypoints[index - 1] ?? from;
    const lead = between.length ? `to ${quote(waypoint.name)} ` : '';
    return legInWords(subject, previous, waypoint).map((words) => `- ${lead}${words}`);
  });
  return [between.length ? `${heading} by way of ${between.join(', ')}:` : `${heading}:`, ...lines];
}

/** The states after `from`, up to `to`. It searches breadth first. */
function shortestWay(
  subject: Subject,
  from: Node,
  to: Node,
  waysFrom: WaysFrom,
): Node[] | undefined {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  for (const node of cameFrom.keys()) {
    if (cameFrom.has(to)) break;
    for (const way of waysFrom(subject, node)) {
      const isOpen = !way.to.disabled && (node.row?.includes(way.to.id) ?? true);
      if (isOpen && !cameFrom.has(way.to)) cameFrom.set(way.to, node);
    }
  }
  const waypoints: Node[] = [];
  for (let node = to; cameFrom.get(node); node = cameFrom.get(node) as Node) waypoints.push(node);
  return waypoints.length ? waypoints.reverse() : undefined;
}

/** Each way from a state to the next, with what closes it for now, such as a cooldown. */
function legInWords(subject: Subject, from: Node, to: Node): string[] {
  const { machine } = subject;
  const obstacle = machine && whyClosed(machine, from, to, GO);
  const note = obstacle ? ` (for now, ${obstacleInWords(obstacle, machine, from, to)})` : '';
  if (checksOn(subject.graph, from, to).length)
    return [`by attempt(), as the edge has a precondition${note}`];
  const leadsThere = (way: Way): boolean => way.to === to;
  const byRule = waysByRule(subject, from).filter(leadsThere);
  const ways = byRule.length ? byRule : waysByGo(subject, from).filter(leadsThere);
  return Array.from(new Set(ways.map((way) => way.inWords() + note)));
}
