// Picks the part of a diagram to show.
import { getViewportForBounds, type Rect, type Viewport } from '@xyflow/react';
import { addressOf, idOf, type Path } from '../chart/path';
import type { Flow } from './flow';
import { centreOf, hullOf, rectAround } from './geometry';
import type { Size } from './measure';

export const MIN_ZOOM = 0.1;
/** Below this, a condition is under 10 px high. */
export const READABLE = 10 / 13;
const LARGEST_FIT = 1.2;
const MARGIN = 10;
/** The corner of a parent's box that has its name. */
const HEAD = { width: 120, height: 34 };

/** Where each box and frame is in the whole diagram, and the label of each rule. */
export function rectsOf({ nodes, edges }: Flow): Map<string, Rect> {
  const rects = new Map<string, Rect>();
  for (const { id, parentId = '', position, width = 0, height = 0 } of nodes) {
    const { x, y } = rects.get(parentId) ?? { x: 0, y: 0 };
    rects.set(id, { x: x + position.x, y: y + position.y, width, height });
  }
  for (const { data } of edges) {
    if (!data) continue;
    const { x, y, ...size } = rectAround(data.route.label, data.label);
    if (!rects.has(data.ruleId))
      rects.set(data.ruleId, { x: x + data.origin.x, y: y + data.origin.y, ...size });
  }
  return rects;
}

export function boundsOf(flow: Flow): Rect {
  const lines = flow.edges.flatMap(({ data }) => {
    if (!data) return [];
    const { route, label, origin } = data;
    const hull = hullOf([rectAround(route.label, label), ...route.points]);
    return { ...hull, x: hull.x + origin.x, y: hull.y + origin.y };
  });
  return hullOf([...rectsOf(flow).values(), ...lines], MARGIN);
}

/** What a path leads to, or else the nearest thing around it that is drawn. */
export function nearestRect(rects: Map<string, Rect>, path: Path): Rect | undefined {
  return rects.get(idOf(path)) ?? (path.length ? nearestRect(rects, path.slice(0, -1)) : undefined);
}

/** `rect` with as much as can be read at once of its machine, and of its parent's name above all. */
export function withContext(
  rect: Rect,
  path: Path,
  rects: Map<string, Rect>,
  view: Size,
): { target: Rect; hasMachine: boolean } {
  const { machine } = addressOf(path);
  const [frame, parent] = [rects.get(idOf(machine)), rects.get(idOf(machine.slice(0, -2)))];
  const alone = { target: rect, hasMachine: false };
  if (!frame || !parent) return alone;
  const head = { ...parent, ...HEAD };
  const options = [
    { target: hullOf([head, frame], MARGIN), hasMachine: true },
    { target: hullOf([head, rect], MARGIN), hasMachine: false },
    { target: frame, hasMachine: true },
  ];
  return options.find(({ target }) => fitting(target, view).zoom >= READABLE) ?? alone;
}

export function fitting(rect: Rect, { width, height }: Size): Viewport {
  return getViewportForBounds(rect, width, height, MIN_ZOOM, LARGEST_FIT, 0);
}

export function shows({ x, y, zoom }: Viewport, rect: Rect, view: Size): boolean {
  const [left, top] = [rect.x * zoom + x, rect.y * zoom + y];
  const [right, bottom] = [left + rect.width * zoom, top + rect.height * zoom];
  return zoom >= READABLE && left >= 0 && top >= 0 && right <= view.width && bottom <= view.height;
}

/** With `rect` in the middle, but with no more empty space around `bounds` than it takes. */
export function centring(rect: Rect, bounds: Rect, view: Size, zoom: number): Viewport {
  const offset = (axis: 'x' | 'y', extent: keyof Size): number => {
    const spare = view[extent] - bounds[extent] * zoom;
    const start = -bounds[axis] * zoom;
    if (spare >= 0) return start + spare / 2;
    // A box that is too large is shown from its corner, where its name is.
    const corner = (MARGIN - rect[axis]) * zoom;
    const middle = Math.max(view[extent] / 2 - centreOf(rect)[axis] * zoom, corner);
    return Math.min(Math.max(middle, start + spare), start);
  };
  return { x: offset('x', 'width'), y: offset('y', 'height'), zoom };
}
