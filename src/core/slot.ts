/** A graph, node, machine or visit. All that few of them need hangs from this one field. */
export interface Owner {
  cells: Cell | undefined;
}

/** One slot's value on one owner. */
export interface Cell {
  readonly key: symbol;
  value: unknown;
  readonly next: Cell | undefined;
}

/**
 * A private field that a module adds to objects that are not its own. It works like a `WeakMap`,
 * but keeps the value on the owner, where a tick finds it several times faster.
 */
export class Slot<On extends Owner, Value> {
  /** Not the slot itself, which a deep proxy around a machine, such as Vue's, would disguise. */
  private readonly key = Symbol();

  get(owner: On): Value | undefined {
    for (let cell = owner.cells; cell !== undefined; cell = cell.next)
      if (cell.key === this.key) return cell.value as Value;
    return undefined;
  }

  /** Returns the value. */
  set<Given extends Value | undefined>(owner: On, value: Given): Given {
    for (let cell = owner.cells; cell !== undefined; cell = cell.next)
      if (cell.key === this.key) return (cell.value = value);
    if (value !== undefined) owner.cells = { key: this.key, value, next: owner.cells };
    return value;
  }
}
