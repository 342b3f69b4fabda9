// Judges the ways that an answer names. It shares no code with the answers: it moves whole sets of
// active states along the edges that the library describes, as if any condition could hold.
import type { Description, Edge } from 'enum-fsm/inspect';

/** The paths of all active states, such as `alive` and `alive/idle`. */
type Standing = string[];

interface Move {
  edge: Edge;
  from: string;
  to: string;
  after: Standing;
}

const join = (parent: string, name: unknown) => (parent ? `${parent}/${name}` : String(name));
const isWithin = (path: string, outer: string) => `${path}/`.startsWith(`${outer}/`);

export function pathsIn(
  machine: Description,
  parent = '',
  isWanted: (state) => boolean = Boolean,
): string[] {
  return machine.states.filter(isWanted).flatMap(({ name, children }) => {
    const path = join(parent, name);
    return [path, ...children.flatMap((child) => pathsIn(child, path, isWanted))];
  });
}

export const standingOf = (machine: Description) => pathsIn(machine, '', ({ active }) => active);

/** Every way that a state and those in it may stand once it is entered, on the way to `target`. */
function entered(state, path: string, target: string, isFree = false): Standing[] {
  return state.children.reduce(
    (standings, child) => {
      const aimed = child.states.filter(({ name }) => isWithin(target, join(path, name)));
      const starts = [child.initial, ...child.entries.map(({ to }) => to)];
      const usual = child.states.filter(
        (it) => isFree || child.history || starts.includes(it.state),
      );
      const inner = (aimed.length ? aimed : usual).flatMap((it) =>
        entered(it, join(path, it.name), target, isFree),
      );
      return standings.flatMap((standing) => inner.map((more) => [...standing, ...more]));
    },
    [[path]],
  );
}

export const everyStanding = (top: Description) =>
  top.states.flatMap((state) => entered(state, state.name, '', true));

function machinesIn(machine: Description, parent = '') {
  const inner = machine.states.flatMap(({ name, children }) =>
    children.flatMap((child) => machinesIn(child, join(parent, name))),
  );
  return [{ machine, parent }, ...inner];
}

function movesFrom(top: Description, standing: Standing): Move[] {
  const machines = machinesIn(top);
  const move = (edge: Edge, from: string, to: string): Move[] => {
    if (standing.includes(to) && !edge.reenter) return [];
    const first = pathsIn(top).find((it) => isWithin(to, it) && !standing.includes(it)) ?? to;
    const own = machines.findLast((it) => pathsIn(it.machine, it.parent).includes(first));
    const left = pathsIn(own.machine, own.parent);
    const kept = standing.filter((path) => !left.includes(path));
    const state = own.machine.states.find(({ name }) => join(own.parent, name) === first);
    return entered(state, first, to).map((more) => ({
      edge,
      from,
      to,
      after: [...kept, ...more].sort(),
    }));
  };
  return machines.flatMap(({ machine, parent }) => {
    const state = machine.states.find(({ name }) => standing.includes(join(parent, name)))?.state;
    if (state === undefined) return [];
    return machine.edges
      .filter(({ from, except }) => from === state || (from === '*' && !except.includes(state)))
      .flatMap((edge) => {
        const home = edge.jump?.within.map((it) => it.state).join('/') ?? parent;
        return move(edge, join(parent, state), join(home, edge.to ?? machine.initial));
      });
  });
}

/** Whether the goal can be reached without passing a state. */
function canReach(top: Description, start: Standing, goal: string, avoided = '') {
  const seen = new Map([[String(start), start]]);
  for (const standing of seen.values())
    for (const { after } of movesFrom(top, standing))
      if (!after.includes(avoided)) seen.set(String(after), after);
  return [...seen.values()].some((standing) => standing.includes(goal));
}

const isCalled = (path: string, name: string) =>
  name === 'any state' || `/${path}`.endsWith(`/${name.replaceAll(' › ', '/')}`);

const isToldIn = (words: string, { event, label }: Edge) =>
  words.includes(event === null ? (label ?? '') : `on ${event}`);

/** What is wrong with an answer about a state that is not active. */
export function faultsOf(answer: string, top: Description, goal: string): string[] {
  const start = standingOf(top);
  const [first, ...details] = answer.split('\n');
  const routes = details.filter((line) => line.includes(' → '));
  const faults = [];

  for (const route of routes) {
    let standings = [start];
    const legs = route.replace(/^Or /, '').split(/; then |\. Then /);
    for (const [index, leg] of legs.filter((it) => it.includes(' → ')).entries()) {
      const [, from, to, words] = /([^:]*) → ([^:]*): (.*)/.exec(leg);
      const moves = standings
        .flatMap((standing) => movesFrom(top, standing))
        .filter((move) => isCalled(move.from, from) && isCalled(move.to, to));
      // Each rule that counts now has a line of its own.
      const told = index ? words : routes.join('\n');
      if (!moves.every(({ edge }) => isToldIn(told, edge)))
        faults.push(`leaves out a rule: ${leg}`);
      standings = moves.filter(({ edge }) => isToldIn(words, edge)).map(({ after }) => after);
    }
    if (!standings.some((it) => it.includes(goal))) faults.push(`does not get there: ${route}`);
  }

  if (!routes.length && /No rule/.test(first) && canReach(top, start, goal))
    faults.push('denies a way that exists');
  if (/has to/.test(answer)) {
    const [, name = ''] = /has to go to "(.*?)" first/.exec(first) ?? [];
    const needed = movesFrom(top, start).find(({ to }) => isCalled(to, name))?.to;
    if (canReach(top, start, goal, needed)) faults.push('says "has to" of one of several ways');
  }
  return faults;
}
