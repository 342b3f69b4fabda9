import type { Shape } from './shapes.js';

/** A statement that must compile, beside its twin that must not. Each is one line. */
export interface Cell {
  accepted: string;
  rejected: string;
}

/** What a file in `cells/` exports. It joins the matrix by being there. */
export interface CellFile {
  /** The names that its calls need, by module. */
  imports?: Record<string, string[]>;
  /** Its cells for one machine. One that does not apply there is `false` or `undefined`. */
  cells: (shape: Shape) => (Cell | false | '' | undefined)[];
}

/** The cells of a call that ends in `state, data?`, as `go` does. */
export function targetCells(shape: Shape, call: (args: string) => string): Cell[] {
  const { to, data, stray, plain, hasData } = shape;
  const mistakes = [stray + data, `${to}, { url: 1 }`];
  if (hasData) mistakes.push(to, `${to}, undefined`);
  const cells = mistakes.map((args) => ({ accepted: call(to + data), rejected: call(args) }));
  if (hasData && plain) cells.push({ accepted: call(plain), rejected: call(`${plain}, load`) });
  return cells;
}

/** The cell of a call that is made from `shape.from`, and so must keep to its edges. */
export function edgeCells({ to, data, closed }: Shape, call: (args: string) => string): Cell[] {
  return closed ? [{ accepted: call(to + data), rejected: call(closed) }] : [];
}

/** The cells of a call that names a target from `shape.from`, and cannot give it a payload. */
export function plainTargetCells(shape: Shape, call: (state: string) => string): Cell[] {
  const { to, stray, plain, closed, hasData } = shape;
  if (!plain) return [];
  return [stray, closed, hasData && to].flatMap((state) =>
    state ? [{ accepted: call(plain), rejected: call(state) }] : [],
  );
}

/** The cells of a call that ends in `event, payload?`, as `send` does. */
export function eventCells({ silentEvent }: Shape, call: (args: string) => string): Cell[] {
  const mistakes = ["'laod', load", "'load'", "'load', { url: 1 }"];
  const cells = mistakes.map((args) => ({ accepted: call("'load', load"), rejected: call(args) }));
  if (silentEvent)
    cells.push({ accepted: call(silentEvent), rejected: call(`${silentEvent}, load`) });
  return cells;
}
