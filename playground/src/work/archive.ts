import { Slot } from '../browser/storage';
import { Shelf, makeRoom } from './shelf';
import { Saved, packed, unpacked, type Version } from './version';

/** Where the browser keeps one sheet's work, and the work that this has replaced. */
export class Archive {
  readonly shelf: Shelf;
  private readonly slot: Slot<Saved>;

  constructor(key: string, name: string) {
    this.slot = new Slot(key, Saved);
    this.shelf = new Shelf(key, name);
  }

  read(): Version | undefined {
    const saved = this.slot.read();
    return saved && this.upgraded(saved);
  }

  /** What another tab has stored since this one last did. */
  readForeign(): Version | undefined {
    const saved = this.slot.readForeign();
    return saved && this.upgraded(saved);
  }

  write(version: Version): void {
    this.slot.write(packed(version), makeRoom);
  }

  watch(listener: (version: Version) => void): void {
    this.slot.watch((saved) => {
      listener(this.upgraded(saved));
    });
  }

  /** Earlier work that 0.2.0 stored moves to the shelf, into the room that it leaves. */
  private upgraded({ earlier = [], ...stored }: Saved): Version {
    const version = unpacked(stored);
    if (earlier.length) this.write(version);
    for (const entry of earlier) this.shelf.add(entry);
    return version;
  }
}
