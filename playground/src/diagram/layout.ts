// Lays a diagram out from the inside: a box is as large as the machines in it.
import type { Rect, XYPosition } from '@xyflow/react';
import { overlaps } from '../../../examples/shared/geometry';
import { idOf } from '../chart/path';
import type { Pins } from '../chart/pins';
import { arrangeGraph, bestFit, type Arrangement } from './elk';
import { isNudge, type Route } from './geometry';
import { captionWidth, headSize, labelOf, type Label, type Size } from './measure';
import type { Box, Figure, Link } from '../figure/model';

export interface PlacedFigure extends Rect {
  id: string;
  figure: Figure;
  boxes: PlacedBox[];
  links: PlacedLink[];
}

/** Positions are within the frame of whatever holds the item. */
export interface PlacedBox extends Rect {
  box: Box;
  /** Where ELK put it, which is where its links' routes end. */
  home: XYPosition;
  children: PlacedFigure[];
}

export interface PlacedLink {
  link: Link;
  label: Label;
  /** ELK's, which knows nothing of pins. */
  route: Route | undefined;
}

export interface LayoutOptions {
  pins: Pins;
  /** The width of the view over its height. */
  aspect: number;
}

interface Plan extends LayoutOptions {
  /** The shape to aim for in sub-machines. */
  innerAspect: number;
}

/** From a sub-machine's frame to its boxes, with room for its caption. */
export const INSET = { x: 12, y: 26 };
const GAP = 8;
const ROW_GAP = 40;
const TALLEST_WHOLE = 1000;

/** Sub-machines are tried square, wide and tall. Pins play no part in that, so a drag turns none. */
export async function layOut(figure: Figure, options: LayoutOptions): Promise<PlacedFigure> {
  const attempt = async (innerAspect: number): Promise<Size & Plan> => {
    const { width, height } = await place(figure, { ...options, pins: {}, innerAspect });
    return { ...options, width, height, innerAspect };
  };
  const attempts = await Promise.all([attempt(options.aspect), attempt(4), attempt(0.25)]);
  const best = bestFit(options.aspect, ...attempts);
  // One that is read a sub-machine at a time is better off if each has the shape of the view.
  return place(figure, best.height > TALLEST_WHOLE ? attempts[0] : best);
}

async function place(figure: Figure, options: Plan): Promise<PlacedFigure> {
  const isNested = figure.path.length > 0;
  const sized = await Promise.all(figure.boxes.map((box) => sizeBox(box, options)));
  const labelled = figure.links.map((link) => ({ link, label: labelOf(link) }));
  const auto = await arrangeGraph(
    {
      // ELK begins with the first box, which should be the initial state.
      boxes: sized
        .toSorted((a, b) => Number(!!b.box.initial) - Number(!!a.box.initial))
        .map(({ box, width, height }) => ({ id: box.id, width, height })),
      links: labelled.map(({ link: { id, source, target }, label: { width, height } }) => ({
        id,
        source,
        target,
        label: { width, height },
      })),
    },
    isNested ? options.innerAspect : options.aspect,
  );

  const spots = applyPins(auto, options.pins, isNested);
  const isNearHome = (id: string): boolean => {
    const [home, spot] = [auto.rects.get(id), spots.get(id)];
    return !!home && !!spot && isNudge(home, spot);
  };
  const links = labelled.map((it) => ({ ...it, route: auto.routes.get(it.link.id) }));
  const rects = [...spots.values()];
  const keepsRoutes = figure.links.some((it) => isNearHome(it.source) && isNearHome(it.target));
  const least = keepsRoutes ? auto : { width: 0, height: 0 };
  const width = Math.max(least.width, ...rects.map((rect) => rect.x + rect.width));
  const height = Math.max(least.height, ...rects.map((rect) => rect.y + rect.height));
  return {
    id: idOf(figure.path),
    figure,
    x: 0,
    y: 0,
    width: Math.max(width + 2 * INSET.x, captionWidth(figure.caption)),
    height: height + INSET.y + INSET.x,
    boxes: sized.map((placed) => ({
      ...placed,
      ...spots.get(placed.box.id),
      home: auto.rects.get(placed.box.id) ?? placed,
    })),
    links,
  };
}

async function sizeBox(box: Box, options: Plan): Promise<Omit<PlacedBox, 'home'>> {
  const head = headSize(box);
  const children = await Promise.all(box.children.map((child) => place(child, options)));
  if (!children.length) return { box, x: 0, y: 0, ...head, children };
  const best = bestFit(options.aspect, lineUp(children, head, 'x'), lineUp(children, head, 'y'));
  return { box, x: 0, y: 0, ...best };
}

function lineUp(
  figures: PlacedFigure[],
  head: Size,
  axis: keyof XYPosition,
): Size & { children: PlacedFigure[] } {
  const next = { x: GAP, y: head.height };
  const children = figures.map((figure) => {
    const placed = { ...figure, ...next };
    next[axis] += (axis === 'x' ? figure.width : figure.height) + GAP;
    return placed;
  });
  return {
    children,
    width: Math.max(head.width, ...children.map(({ x, width }) => x + width + GAP)),
    height: Math.max(...children.map(({ y, height }) => y + height + GAP)),
  };
}

/** Pinned boxes go where the user put them, and others below. One in another's way moves down. */
function applyPins(auto: Arrangement, pins: Pins, isNested: boolean): Map<string, Rect> {
  const pinned = [...auto.rects].flatMap(([id, rect]) =>
    pins[id] ? { ...rect, ...pins[id] } : [],
  );
  const below = pinned.length
    ? {
        x: Math.min(...pinned.map(({ x }) => x)),
        y: Math.max(...pinned.map(({ y, height }) => y + height)) + ROW_GAP,
      }
    : undefined;
  const wanted = [...auto.rects].map(([id, rect]) => ({
    id,
    isPinned: id in pins,
    rect: { ...rect, ...(pins[id] ?? below) },
  }));
  wanted.sort((a, b) => Number(b.isPinned) - Number(a.isPinned) || a.rect.y - b.rect.y);
  // A sub-machine's boxes stay inside its frame, so one dragged out pushes the others along.
  const shift = (axis: keyof XYPosition): number =>
    isNested ? -Math.min(0, ...wanted.map(({ rect }) => rect[axis])) : 0;
  const [right, down] = [shift('x'), shift('y')];

  const spots = new Map<string, Rect>();
  for (const { id, rect } of wanted) {
    const spot = { ...rect, x: rect.x + right, y: rect.y + down };
    const obstacle = (): Rect | undefined => [...spots.values()].find((it) => overlaps(it, spot));
    for (let other = obstacle(); other; other = obstacle())
      spot.y = other.y + other.height + ROW_GAP;
    spots.set(id, spot);
  }
  return spots;
}
