import {
  FSMError,
  ask,
  checkHook,
  declare,
  fail,
  idForKey,
  quote,
  whyClosed,
  type Cause,
  type Graph,
  type Node,
  type Public,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { ComputedTarget, UnboundTarget, type Picker, type Weighted } from '../targets/internal.js';

type Weight<V> = number | ((visit: V) => number);

interface Option<Amount = Weight<Visit>> {
  readonly node: Node;
  readonly weight: Amount;
}

/**
 * A rule target that is drawn by chance when the rule fires, among the states that are open and
 * weigh more than 0. With none, the rule is skipped. `random` gives a number from 0 up to 1.
 *
 * @example
 * rules(boss).after('choose', 1, weighted({ slam: 3, volley: ({ context }) => context.distance }));
 */
export function weighted<To extends StateId, V = Public.Visit>(
  weights: Record<To, Weight<V>>,
  random?: (visit: V) => number,
): Weighted<To, V>;
export function weighted(
  weights: unknown,
  random: (visit: never) => number = () => Math.random(),
): unknown {
  if (typeof weights !== 'object' || !weights || Array.isArray(weights))
    throw new FSMError(
      'invalid-argument',
      `weighted() got ${Array.isArray(weights) ? 'an array' : quote(weights)}. Give it a weight per state, as in { slam: 3, volley: 1 }.`,
    );
  const entries = Object.entries(weights as Record<string, Weight<Visit>>);

  const check = (graph: Graph): void => {
    checkHook(graph, 'the random function of weighted()', random);
    for (const [key, weight] of entries) {
      graph.find(idForKey(graph, key));
      if (typeof weight === 'function') checkHook(graph, `the weight of ${quote(key)}`, weight);
      else checkWeight(graph, key, weight);
    }
  };
  return new UnboundTarget(check, (graph) => {
    const options = entries.map(([key, weight]) => ({
      node: declare(graph.node(idForKey(graph, key))),
      weight,
    }));
    const candidates = options.map(({ node }) => ({ to: node }));
    const pick: Picker = (visit, cause, isProbe) => {
      const open = options
        .map((option) => ({ node: option.node, weight: weigh(option, visit, cause) }))
        .filter(({ weight }) => weight > 0);
      if (isProbe || !open.length) return open[0]?.node;
      return draw(open, roll(random, visit));
    };
    return new ComputedTarget(candidates, pick, { isDrawn: true });
  });
}

/** The option that lies at this share of the total weight. The very end belongs to the last one. */
function draw(options: readonly Option<number>[], share: number): Node | undefined {
  let rest = share * options.reduce((total, { weight }) => total + weight, 0);
  for (const { node, weight } of options) {
    if (rest < weight) return node;
    rest -= weight;
  }
  return options.at(-1)?.node;
}

/** A closed state weighs nothing, and so does one whose weight fails. */
function weigh({ node, weight }: Option, visit: Visit, cause: Cause): number {
  const { machine } = visit;
  if (whyClosed(machine, visit.node, node, cause)) return 0;
  try {
    return typeof weight === 'number'
      ? weight
      : checkWeight(machine.graph, node.name, ask(weight, visit));
  } catch (error) {
    fail(machine, error);
    return 0;
  }
}

function checkWeight(graph: Graph, name: string, weight: unknown): number {
  if (typeof weight === 'number' && weight >= 0 && weight < Infinity) return weight;
  throw graph.error(
    'invalid-argument',
    `the weight of ${quote(name)} is ${quote(weight)}. Use a finite number of 0 or more.`,
  );
}

function roll(random: (visit: never) => number, visit: Visit): number {
  const value = ask(random, visit);
  if (typeof value === 'number' && value >= 0 && value <= 1) return value;
  throw visit.machine.graph.error(
    'invalid-argument',
    `the random function of weighted() returned ${quote(value)}. Return a number from 0 to 1.`,
  );
}
