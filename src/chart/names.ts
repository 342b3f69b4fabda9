/** A name without its letter case, its width, spaces around it, and its `State` or `Trigger` suffix. */
function loosen(name: string): string {
  return name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<=.)(state|trigger)$/s, '');
}

/** Things by name. Being maps, these reach nothing inherited. */
export class Names<Thing> {
  private readonly exact = new Map<string, Thing>();
  private readonly loose = new Map<string, Map<Thing, string>>();

  constructor(entries: Iterable<readonly [string, Thing]>) {
    for (const [name, thing] of entries) {
      if (!this.exact.has(name)) this.exact.set(name, thing);
      const key = loosen(name);
      const alike = this.loose.get(key) ?? new Map<Thing, string>();
      if (!alike.has(thing)) this.loose.set(key, alike.set(thing, name));
    }
  }

  all(): Iterable<string> {
    return this.exact.keys();
  }

  /** Each thing once, with one of its names. */
  things(): Map<Thing, string> {
    return new Map(Array.from(this.exact).map(([name, thing]) => [thing, name]));
  }

  has(name: string): boolean {
    return this.exact.has(name);
  }

  /** The exact match, or else every loose one, each with its name. */
  match(name: string): [thing: Thing, name: string][] {
    if (this.exact.has(name)) return [[this.exact.get(name) as Thing, name]];
    return Array.from(this.loose.get(loosen(name)) ?? []);
  }
}

/**
 * Which of the known names a chart means by `name`, as `loadChart` decides it: the exact one, else
 * the only one that differs in letter case, width or suffix. `undefined` if none or several do.
 */
export function matchName(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return name;
  const matches = new Names(known.map((it) => [it, it])).match(name);
  return matches.length === 1 ? matches[0]?.[1] : undefined;
}

const LONGEST_COMPARED = 64;

/** The known name that is fewest edits away, if any is near enough to be what was meant. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const wanted = loosen(name);
  let best: string | undefined;
  let bound = Math.max(2, Math.ceil(wanted.length / 2)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= bound + 'trigger'.length) continue;
    const edits = distance(wanted, loosen(candidate));
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** Insertions, deletions, replacements and swaps of neighbours each count as one. */
function distance(a: string, b: string): number {
  const cell = (row: number[], column: number): number => row[column] ?? Infinity;
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = cell(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swap =
        j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
          ? cell(twoAbove, j - 2) + 1
          : Infinity;
      row.push(Math.min(replace, swap, cell(above, j) + 1, cell(row, j - 1) + 1));
    }
    [twoAbove, above] = [above, row];
  }
  return cell(above, b.length);
}
