// Matches saved progress with what it belongs to. A snapshot holds a mark for each timer, task,
// sequence and region of a state: its label, or else in words what it is.
import { brief, groupBy, type Node } from '../seam/index.js';
import { candidatesOf, type Target } from '../targets/internal.js';
import { follow, misfitIn, type Terms } from './level.js';
import type { VisitPlan } from './plan.js';

/** One kind of thing that makes progress in a state. */
export interface Kind<Item> {
  readonly noun: string;
  readonly labelOf?: (item: Item) => string | undefined;
  /** What it is, apart from its code. The states in it are quoted by `mention`. */
  readonly traitsOf: (item: Item) => string;
}

const LABELLED = 'named ';
const MENTIONS = /"(?:[^"\\\p{Cc}]|\\["\\bfnrt])*"/gu;

export function mention(node: Node): string {
  return JSON.stringify(node.name);
}

export function mentionTarget(target: Target): string {
  return candidatesOf(target)
    .map(({ to }) => (to === 'origin' ? to : mention(to)))
    .sort()
    .join(' or ');
}

export function marksOf<Item>({ labelOf, traitsOf }: Kind<Item>, items: readonly Item[]): string[] {
  return items.map((item) => {
    const label = labelOf?.(item);
    return label === undefined ? traitsOf(item) : LABELLED + JSON.stringify(label);
  });
}

/** For each saved mark, the item that it stands for today, if that is clear. */
export function match<Item>(
  kind: Kind<Item>,
  items: readonly Item[],
  terms: Terms,
  saved: readonly string[] = [],
): readonly (Item | undefined)[] {
  if (!terms.hasMarks || !items.length) return items;
  const today = marksOf(kind, items);
  if (saved.length === today.length && saved.every((mark, index) => mark === today[index]))
    return items;
  return pair(saved, today, items.map(kind.traitsOf), terms).map((index) => items[index ?? -1]);
}

function pair(
  saved: readonly string[],
  today: readonly string[],
  traits: readonly string[],
  terms: Terms,
): (number | undefined)[] {
  const mentioned = new Set<unknown>(traits.flatMap((text) => text.match(MENTIONS) ?? []));
  const rename = (quoted: string): string =>
    JSON.stringify(
      follow(terms, JSON.parse(quoted) as string, (name) => mentioned.has(JSON.stringify(name))),
    );
  const marks = saved.map((mark) =>
    mark.startsWith(LABELLED) ? mark : mark.replace(MENTIONS, rename),
  );
  const owners: (number | undefined)[] = marks.map(() => undefined);
  const taken = new Set<number>();

  const pairBy = (known: readonly string[]): void => {
    const free = groupBy(known.keys(), (index) => (taken.has(index) ? undefined : known[index]));
    const unpaired = Array.from(marks.keys()).filter((index) => owners[index] === undefined);
    for (const [mark, seeking] of groupBy(unpaired, (index) => marks[index] as string)) {
      const found = free.get(mark) ?? [];
      // Among things that look alike, nothing tells which one has come or gone.
      if (!mark.startsWith(LABELLED) && found.length !== seeking.length) continue;
      for (const [place, index] of seeking.entries())
        taken.add((owners[index] = found[place]) ?? -1);
    }
  };

  pairBy(today);
  // One may have been given a label since, if nothing without a label could be it.
  if (today.every((mark, index) => taken.has(index) || mark.startsWith(LABELLED))) pairBy(traits);

  const hasMoved = owners.some((owner, index) => (owner ?? index) !== index);
  if (hasMoved || marks.length !== today.length) return owners;
  // What stands in its place is the same one, tuned, unless a label says otherwise.
  const isTuned = (index: number): boolean =>
    ![marks[index], today[index]].some((mark) => mark?.startsWith(LABELLED));
  return owners.map((owner, index) => owner ?? (isTuned(index) ? index : undefined));
}

/** As `match`, but refuses `progress` that has no owner, and notes whether any item is new. */
export function claim<Item>(
  kind: Kind<Item>,
  items: readonly Item[],
  plan: VisitPlan,
  saved: readonly string[] | undefined,
  progress: readonly unknown[],
): readonly (Item | undefined)[] {
  const owners = match(kind, items, plan.place.level.terms, saved);
  const lost = progress.findIndex((made, index) => made && !owners[index]);
  if (lost >= 0) {
    const { noun } = kind;
    const which = brief(saved?.[lost] ?? `number ${lost + 1}`);
    throw misfitIn(
      plan.place,
      `the snapshot holds the progress of a ${noun} (${which}), and no ${noun} of the state is clearly the same one`,
      `Put that ${noun} back as it was`,
    );
  }
  if (owners !== items && items.some((item) => !owners.includes(item))) plan.hasNews = true;
  return owners;
}
