/** A graph, node, machine or visit. All that few of them need hangs from this one field. */
export interface Owner {
  cells: Cell | undefined;
}

/** One slot's value on one owner. */
export interface Cell {
  readonly slot: object;
  value: unknown;
  readonly next: Cell | undefined;
}

/**
 * A private field that a module adds to objects that are not its own. It works like a `WeakMap`,
 * but keeps the value on the owner, where a tick finds it several times faster.
 */
export class Slot<On extends Owner, Value> {
  get(owner: On): Value | undefined {
    return cellOf(owner, this)?.value as Value | undefined;
  }

  /** Returns the value. */
  set<Given extends Value | undefined>(owner: On, value: Given): Given {
    const cell = cellOf(owner, this);
    if (cell) cell.value = value;
    else if (value !== undefined) owner.cells = { slot: this, value, next: owner.cells };
    return value;
  }
}

function cellOf(owner: Owner, slot: object): Cell | undefined {
  let cell = owner.cells;
  while (cell !== undefined && cell.slot !== slot) cell = cell.next;
  return cell;
}
