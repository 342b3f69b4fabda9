// Where the user has put boxes, and how that travels in a chart's file.
import stringify from 'json-stringify-pretty-compact';
import { findNodeAtLocation, getNodeValue, parseTree, type ParseError } from 'jsonc-parser';
import * as z from 'zod/mini';
import { movePath, type Moves } from './moves';
import { idOf, pathOf } from './path';

/** By the ids of the boxes. */
export const Pins = z.record(z.string(), z.object({ x: z.number(), y: z.number() }));
export type Pins = z.infer<typeof Pins>;

function mapKeys(pins: Pins, map: (key: string) => string | undefined): Pins {
  return Object.fromEntries(
    Object.entries(pins).flatMap(([old, point]) => {
      const key = map(old);
      return key === undefined ? [] : [[key, point]];
    }),
  );
}

export function movePins(pins: Pins, moves: Moves): Pins {
  return mapKeys(pins, (id) => {
    const path = movePath(pathOf(id), moves);
    return path && idOf(path);
  });
}

/** In a file, a box goes by its JSON Pointer, such as `/states/patrol`. */
function pointerOf(id: string): string {
  return pathOf(id)
    .map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
}

function idOfPointer(pointer: string): string {
  const keys = pointer.split('/').slice(1);
  // Every fourth key is a region's number, as in `/states/a/children/0`.
  return idOf(
    keys.map((key, index) =>
      index % 4 === 3 ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~'),
    ),
  );
}

/** The text with a `layout` key. The rest stays as it was written, faults and all. */
export function withLayout(text: string, pins: Pins): string {
  if (!Object.keys(pins).length) return text;
  const bare = takeLayout(text).text;
  const member = `\n  "layout": ${stringify(mapKeys(pins, pointerOf)).replaceAll('\n', '\n  ')}`;
  const faults: ParseError[] = [];
  const last = parseTree(bare, faults)?.children?.at(-1);
  // Only the beginning of a broken text can be relied on.
  if (!last || faults.length) return bare.replace('{', () => `{${member},`);
  const end = last.offset + last.length;
  return `${bare.slice(0, end)},${member}${bare.slice(end)}`;
}

/** Undoes `withLayout`. Another tool's layout is left where it is. */
export function withoutLayout(text: string): { text: string; pins: Pins } {
  const taken = takeLayout(text);
  const layout = Pins.safeParse(taken.layout).data;
  if (!layout || Object.keys(layout).some((key) => key[0] !== '/')) return { text, pins: {} };
  return { text: taken.text, pins: mapKeys(layout, idOfPointer) };
}

function takeLayout(text: string): { text: string; layout?: unknown } {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, ['layout']);
  if (!root || !node?.parent) return { text };
  const before = root.children?.[root.children.indexOf(node.parent) - 1];
  const rest = text.slice(node.offset + node.length);
  return {
    text: before
      ? text.slice(0, before.offset + before.length) + rest
      : text.slice(0, root.offset + 1) + rest.replace(/^\s*,/, ''),
    layout: getNodeValue(node),
  };
}
