// Earlier charts. They are stored apart from the work at hand, and give way to it if room is short.
import * as z from 'zod/mini';
import { noteCrowdedOut } from '../browser/notices';
import { Slot, storedNames } from '../browser/storage';
import { Shelved, fileNameOf, isSameWork, packed } from './version';

const FOLDER = 'earlier/';
const MOST_EARLIER = 30;
const Stored = z.object({ name: z.string(), earlier: z.array(Shelved) });

/** What the storage has no room for, by its shelf's key. It lasts as long as the page. */
const unstored = new Map<string, Shelved[]>();

function slotOf(key: string): Slot<z.infer<typeof Stored>> {
  return new Slot(FOLDER + key, Stored);
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}

/** Each work once, newest first. */
function inOrder(entries: readonly Shelved[]): Shelved[] {
  return [...entries]
    .sort((a, b) => b.time - a.time)
    .filter(({ version }, at, all) => at === all.findIndex((it) => isSameWork(it.version, version)))
    .slice(0, MOST_EARLIER);
}

function keepInMemory(key: string, name: string, entry: Shelved): void {
  unstored.set(key, [entry, ...(unstored.get(key) ?? [])]);
  noteCrowdedOut(fileNameOf({ name, version: entry.version }));
}

/**
 * Takes earlier charts of at least a size out of the storage, the largest first, until a write
 * succeeds. If it never does, they are all put back.
 */
export function makeRoom(retry: () => boolean, leastSize = 0): boolean {
  const shelves = storedNames(FOLDER).flatMap((key) => {
    const slot = slotOf(key);
    const stored = slot.read();
    return stored ? { key, slot, stored } : [];
  });
  const candidates = shelves
    .flatMap((shelf) =>
      shelf.stored.earlier.map((entry) => ({ shelf, entry, size: sizeOf(entry) })),
    )
    .filter(({ size }) => size >= leastSize)
    .sort((a, b) => b.size - a.size);

  const taken: typeof candidates = [];
  for (const candidate of candidates) {
    taken.push(candidate);
    const { slot, stored } = candidate.shelf;
    const earlier = stored.earlier.filter((it) => !taken.some(({ entry }) => entry === it));
    slot.tryToWrite({ ...stored, earlier });
    if (!retry()) continue;
    for (const { shelf, entry } of taken) keepInMemory(shelf.key, shelf.stored.name, entry);
    return true;
  }
  for (const { slot, stored } of new Set(taken.map(({ shelf }) => shelf))) slot.tryToWrite(stored);
  return false;
}

/** The earlier charts of one sheet. It holds no copy of them, as any tab may add one. */
export class Shelf {
  private readonly slot: ReturnType<typeof slotOf>;

  constructor(
    private readonly key: string,
    private readonly name: string,
  ) {
    this.slot = slotOf(key);
  }

  list(): Shelved[] {
    return inOrder([...(unstored.get(this.key) ?? []), ...this.stored()]);
  }

  add(work: Shelved): void {
    const { key, name } = this;
    const entry = { ...work, version: packed(work.version) };
    const store = (): boolean =>
      this.slot.tryToWrite({ name, earlier: inOrder([entry, ...this.stored()]) }) === undefined;
    if (!store() && !makeRoom(store, sizeOf(entry))) keepInMemory(key, name, entry);
  }

  watch(listener: () => void): void {
    this.slot.watch(listener);
  }

  private stored(): Shelved[] {
    return this.slot.read()?.earlier ?? [];
  }
}
