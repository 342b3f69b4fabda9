import type { Rect, XYPosition } from '@xyflow/react';
import { distance, overlaps } from '../../../examples/shared/geometry';
import type { Size } from './measure';

const CORNER = 10;
const SAMPLES = 120;
/** Crossing a label costs 1, and a box is far worse. */
const BOX_COST = 100;
/** How far a curve's middle may lie from the straight line, in the order tried. */
const BOWS = [0, 22, -22, 44, -44, 70, -70, 100, -100, 140, -140, 200, -200, 280, -280];
/** How far a way around boxes keeps from them, in the order tried. */
const BERTHS = [12, 36, 60, 100];
/** A box that is moved no further than this keeps the routes of its links. */
const NUDGE = 30;

/** The least distance between two links that join the same boxes. */
const LANE = 16;

export interface Route {
  points: XYPosition[];
  /** The centre of the label. */
  label: XYPosition;
}

/** A box, and where it stood when its links were routed. */
export interface Spot extends Rect {
  home: XYPosition;
}

interface Surroundings {
  boxes: Rect[];
  labels: Rect[];
  /** Links with a lane all bow to their right, each further out than the one before. */
  lane: number;
}

export function rectAround({ x, y }: XYPosition, { width, height }: Size): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function isInside(point: XYPosition, rect: Rect): boolean {
  return overlaps({ ...point, width: 0, height: 0 }, rect);
}

/** The least rectangle around points and rectangles, with a margin. */
export function hullOf(parts: (XYPosition & Partial<Size>)[], margin = 0): Rect {
  const most = (measure: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((max, part) => Math.max(max, measure(part)), -Infinity) + margin;
  const [x, y] = [-most((it) => -it.x), -most((it) => -it.y)];
  const right = most((it) => it.x + (it.width ?? 0));
  return { x, y, width: right - x, height: most((it) => it.y + (it.height ?? 0)) - y };
}

function between(a: XYPosition, b: XYPosition, share: number): XYPosition {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** The middle of a line's middle stretch. */
export function middleOf(points: XYPosition[]): XYPosition {
  const [from, to] = points.slice(Math.floor(points.length / 2) - 1);
  if (!from || !to) throw new RangeError('A line needs two points.');
  return between(from, to, 0.5);
}

export function centreOf({ x, y, width, height }: Rect): XYPosition {
  return { x: x + width / 2, y: y + height / 2 };
}

export function isNudge(from: XYPosition, to: XYPosition): boolean {
  return distance(from, to) <= NUDGE;
}

/** A planned route with its ends on the boxes as they now stand, unless a box is then in its way. */
export function refitted(
  planned: Route,
  [from, to]: [Spot, Spot],
  label: Size,
  boxes: Spot[],
): Route | undefined {
  if (!isNudge(from.home, from) || !isNudge(to.home, to)) return undefined;
  const points = planned.points.map((point, index, { length }) => {
    const end = index === 0 ? from : index === length - 1 ? to : undefined;
    return end ? { x: point.x + end.x - end.home.x, y: point.y + end.y - end.home.y } : point;
  });
  const stretches = points.slice(1).map((_, index) => hullOf(points.slice(index, index + 2)));
  const parts = [rectAround(planned.label, label), ...stretches];
  // A line may touch a box, as it does at its ends.
  const isInTheWay = ({ x, y, width, height }: Rect): boolean =>
    parts.some((it) => overlaps(it, { x: x + 1, y: y + 1, width: width - 2, height: height - 2 }));
  const moved = boxes.filter((box) => distance(box.home, box) > 0);
  return moved.some(isInTheWay) ? undefined : { points, label: planned.label };
}

/** The flattest curve between two boxes that keeps clear of boxes and labels, or a way around. */
export function curveBetween(from: Rect, to: Rect, label: Size, around: Surroundings): Route {
  const { boxes, labels } = around;
  let best: { route: Route; cost: number } = { route: { points: [], label: from }, cost: Infinity };
  for (const points of waysBetween(from, to, label, around)) {
    const hull = hullOf(points);
    const isCrossed = (rect: Rect): boolean =>
      overlaps(hull, rect) && points.some((point) => isInside(point, rect));
    const crossings = BOX_COST * boxes.filter(isCrossed).length + labels.filter(isCrossed).length;
    const route = { points, label: middleOf(points) };
    const isCovered = (rect: Rect): boolean => overlaps(rectAround(route.label, label), rect);
    const cost =
      crossings + BOX_COST * boxes.filter(isCovered).length + 3 * labels.filter(isCovered).length;
    if (cost < best.cost) best = { route, cost };
    if (!cost) break;
  }
  return best.route;
}

function* waysBetween(
  from: Rect,
  to: Rect,
  label: Size,
  { boxes, lane }: Surroundings,
): Generator<XYPosition[]> {
  const bows = lane ? BOWS.filter((bow) => bow >= 0).map((bow) => bow + lane * LANE) : BOWS;
  for (const bow of bows) yield from === to ? loop(from, 30 + Math.abs(bow)) : bowed(from, to, bow);
  if (from === to) return;
  // No curve gets around a parent that is close by, or leaves room for a label between two.
  const [start, end] = [centreOf(from), centreOf(to)];
  const near = boxes.filter((box) => overlaps(box, hullOf([start, end])));
  for (const berth of BERTHS) {
    const { x, y, width, height } = hullOf([from, to, ...near], berth + label.width / 2);
    for (const side of [{ x }, { x: x + width }, { y }, { y: y + height }]) {
      const corners = [start, { ...start, ...side }, { ...end, ...side }, end];
      yield traced(from, to, (share) => {
        const stretch = Math.floor(3 * share);
        return between(corners[stretch] ?? end, corners[stretch + 1] ?? end, 3 * share - stretch);
      });
    }
  }
}

/** The points of a line from where it leaves one box to where it last enters the other. */
function traced(from: Rect, to: Rect, at: (share: number) => XYPosition): XYPosition[] {
  const all = Array.from({ length: SAMPLES + 1 }, (_, step) => at(step / SAMPLES));
  const first = all.findIndex((point) => !isInside(point, from));
  const last = all.findLastIndex((point) => !isInside(point, to));
  const points = all.slice(first, last + 1);
  return points.length > 1 ? points : [at(0), at(1)];
}

function loop({ x, y, width }: Rect, rise: number): XYPosition[] {
  const [left, right] = [x + width / 2 - 16, x + width / 2 + 16];
  return [
    { x: left, y },
    { x: left, y: y - rise },
    { x: right, y: y - rise },
    { x: right, y },
  ];
}

function bowed(from: Rect, to: Rect, bow: number): XYPosition[] {
  const [start, end] = [centreOf(from), centreOf(to)];
  const reach = (2 * bow) / (distance(start, end) || 1);
  const middle = between(start, end, 0.5);
  const control = {
    x: middle.x - (end.y - start.y) * reach,
    y: middle.y + (end.x - start.x) * reach,
  };
  return traced(from, to, (share) =>
    between(between(start, control, share), between(control, end, share), share),
  );
}

/** An SVG path through the points, with rounded corners. */
export function pathThrough(points: XYPosition[]): string {
  const at = ({ x, y }: XYPosition): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const towards = (from: XYPosition, to: XYPosition): XYPosition =>
    between(from, to, Math.min(CORNER / distance(from, to), 0.5));
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${at(point)}`;
      return `L${at(towards(point, before))}Q${at(point)} ${at(towards(point, after))}`;
    })
    .join('');
}

/** The SVG transform that puts an arrowhead at the end of a line. */
export function arrowAt(points: XYPosition[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
}
