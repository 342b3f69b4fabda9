/** Taking the first item off a longer array moves all the others. */
const LONGEST_SHIFTED = 10_000;

/** An array that holds the last `limit` items that were added. */
export function latest<Item>(limit: number): { entries: Item[]; add: (item: Item) => void } {
  const items: Item[] = [];
  const trim = (): void => {
    if (items.length > limit) items.splice(0, Math.ceil(items.length - limit));
  };
  if (limit <= LONGEST_SHIFTED)
    return { entries: items, add: (item) => items.push(item) > limit && items.shift() };

  // A long one sheds its oldest in batches, and whenever it is read.
  const get = (_: unknown, key: PropertyKey): unknown => {
    trim();
    return items[key as never];
  };
  const add = (item: Item): void => {
    if (items.push(item) > 1.1 * limit) trim();
  };
  return { entries: new Proxy<Item[]>(items, { get }), add };
}
