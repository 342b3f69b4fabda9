// Follows a target such as "phase3/staggered" or "/dead" down from the top of a chart.
import { quote, type Graph, type StateId } from '../seam/index.js';
import { excerpt, type Place, type Report } from './problems.js';
import type { Scope } from './scope.js';

const SLASH = /[/／]/;
/** Far more than machines can be nested. It keeps the search short whatever a file holds. */
const MOST_PARTS = 256;

/** A state on a path. */
interface PathState {
  readonly scope: Scope;
  readonly state: StateId;
  readonly name: string;
}

export function isPath(name: string): boolean {
  return SLASH.test(name);
}

/** The state that a path leads to, or else a fault. `neighbours` may be suggested beside paths. */
export function followPath(
  top: Scope,
  place: Place<string>,
  report: Report,
  neighbours: Iterable<string>,
): PathState | undefined {
  const path = place.value;
  const parts = path.split(SLASH, MOST_PARTS + 1);
  const isRooted = !parts[0]?.trim() && !top.states.match(path).length;
  const ways = parts.length > MOST_PARTS ? [] : waysIn([top], isRooted ? parts.slice(1) : parts);
  const [way, other] = ways;
  if (!way) report.unknown(place, 'state', path, candidates(top, isRooted, neighbours));
  else if (other) report.add(place, `state ${excerpt(path)} ${ambiguityOf(ways)}`);
  else if (leadsThroughShared(top, way))
    report.add(
      place,
      `${excerpt(path)} leads into a machine that is nested in several places. Give each place a definition of its own.`,
    );
  else {
    for (const { scope, state } of way) scope.mentioned?.add(state);
    return way.at(-1);
  }
  return undefined;
}

/** A name may hold slashes itself, and the longest one that leads on comes first. */
function waysIn(scopes: readonly Scope[], parts: readonly string[]): PathState[][] {
  for (let count = parts.length; count > 0; count--) {
    const rest = parts.slice(count);
    const ways = statesNamed(scopes, parts.slice(0, count).join('/')).flatMap((named) =>
      rest.length
        ? waysIn(named.scope.inside(named.state), rest).map((way) => [named, ...way])
        : [[named]],
    );
    if (ways.length) return ways;
  }
  return [];
}

/** An exact name in one region comes before a loose one in another. */
function statesNamed(scopes: readonly Scope[], wanted: string): PathState[] {
  const exact = scopes.filter(({ states }) => states.has(wanted));
  return (exact.length ? exact : scopes).flatMap((scope) =>
    scope.states.match(wanted).map(([state, name]) => ({ scope, state, name })),
  );
}

function ambiguityOf(ways: readonly PathState[][]): string {
  const paths = new Set(ways.map((way) => quote(way.map(({ name }) => name).join('/'))));
  return paths.size > 1
    ? `could be ${Array.from(paths).join(' or ')}.`
    : 'is in more than one region. Give each a name of its own.';
}

/** A jump finds its target by the definition, so it could not keep to the place that a path names. */
function leadsThroughShared(top: Scope, way: readonly PathState[]): boolean {
  if (!way.some(({ scope }) => scope.nested)) return false;
  const all = Array.from(machinesIn(top, '', new Set())).map(({ scope }) => scope.nested);
  return way.some(
    ({ scope: { nested } }) => nested && all.indexOf(nested) < all.lastIndexOf(nested),
  );
}

function* candidates(
  top: Scope,
  isRooted: boolean,
  neighbours: Iterable<string>,
): Iterable<string> {
  for (const { scope, prefix } of machinesIn(top, '', new Set())) {
    const lead = isRooted || !prefix ? '/' : '';
    for (const name of scope.states.all()) yield lead + prefix + name;
  }
  yield* neighbours;
}

/** `searched` keeps a definition that is nested in many places from being searched in each. */
function* machinesIn(
  scope: Scope,
  prefix: string,
  searched: Set<Graph>,
): Iterable<{ scope: Scope; prefix: string }> {
  yield { scope, prefix };
  if (scope.nested && searched.has(scope.nested)) return;
  if (scope.nested) searched.add(scope.nested);
  for (const [state, name] of scope.states.things())
    for (const inner of scope.inside(state))
      yield* machinesIn(inner, `${prefix}${name}/`, searched);
}
