// Turns a layout into the nodes and edges of React Flow.
import type { Edge, Node, Rect, XYPosition } from '@xyflow/react';
import { idOf } from '../chart/path';
import type { Pins } from '../chart/pins';
import type { Box, Figure, Link } from '../figure/model';
import { curveBetween, rectAround, refitted, type Route, type Spot } from './geometry';
import { INSET, type PlacedFigure } from './layout';
import type { Label } from './measure';

export type BoxNode = Node<{ box: Box; owner: PlacedFigure }, 'box'>;
export type FrameNode = Node<{ figure: Figure }, 'frame'>;
export type FlowNode = BoxNode | FrameNode;
/** `origin` is the point of the whole diagram that the route is measured from. */
export type LinkEdge = Edge<
  { link: Link; ruleId: string; label: Label; route: Route; origin: XYPosition },
  'link'
>;

export interface Flow {
  nodes: FlowNode[];
  edges: LinkEdge[];
}

const ZERO = { x: 0, y: 0 };
/** Parents and frames are stacked by depth. Links lie over them all, and plain boxes over links. */
const LINK_LAYER = 400;

function plus(a: XYPosition, b: XYPosition): XYPosition {
  return { x: a.x + b.x, y: a.y + b.y };
}

function insetOf({ figure }: PlacedFigure): XYPosition {
  return figure.path.length ? INSET : ZERO;
}

/** The pin that keeps a node where React Flow has it. */
export function pinOf({ position, data }: BoxNode): XYPosition {
  const inset = insetOf(data.owner);
  return { x: Math.round(position.x - inset.x), y: Math.round(position.y - inset.y) };
}

/** The pins that keep all of a machine's boxes where they are. */
export function pinsOf({ boxes }: PlacedFigure): Pins {
  return Object.fromEntries(boxes.map(({ box, x, y }) => [box.id, { x, y }]));
}

/** The pins that a layout made by hand lacks. Without them, a new box would move with each rule. */
export function missingPins(placed: PlacedFigure, pins: Pins): Pins {
  const own = Object.entries(pinsOf(placed));
  const missing = own.filter(([id]) => !(id in pins));
  const inner = placed.boxes.flatMap(({ children }) =>
    children.flatMap((child) => Object.entries(missingPins(child, pins))),
  );
  return Object.fromEntries([...(missing.length < own.length ? missing : []), ...inner]);
}

/** `dragged` holds the box that is on its way, whose links follow it. */
export function flowOf(placed: PlacedFigure, dragged: Pins, corner: XYPosition = ZERO): Flow {
  const inset = insetOf(placed);
  const origin = plus(corner, inset);
  const depth = placed.figure.path.length;
  const parentId = depth ? placed.id : undefined;
  const flow: Flow = { nodes: [], edges: [] };
  const rects = new Map<string, Spot>();

  for (const { box, children, ...spot } of placed.boxes) {
    const rect = { ...spot, ...dragged[box.id] };
    rects.set(box.id, rect);
    const data = { box, owner: placed };
    flow.nodes.push({
      id: box.id,
      type: 'box',
      data,
      parentId,
      zIndex: children.length ? depth + 1 : LINK_LAYER + 1,
      ...frameOf(rect, inset),
    });
    for (const child of children) {
      const inner = flowOf(child, dragged, plus(origin, plus(rect, child)));
      const frame = {
        parentId: box.id,
        draggable: false,
        zIndex: depth + 2,
        ...frameOf(child, ZERO),
      };
      flow.nodes.push(
        { id: child.id, type: 'frame', data: { figure: child.figure }, ...frame },
        ...inner.nodes,
      );
      flow.edges.push(...inner.edges);
    }
  }

  const boxes = [...rects.values()];
  const links = placed.links.flatMap(({ link, label, route }) => {
    const [from, to] = [rects.get(link.source), rects.get(link.target)];
    if (!from || !to) return [];
    return { link, label, from, to, route: route && refitted(route, [from, to], label, boxes) };
  });
  const labels = links.flatMap(({ route, label }) => (route ? rectAround(route.label, label) : []));
  for (const { link, label, from, to, route: planned } of links) {
    const { id, source, target } = link;
    const around = { boxes, labels, lane: laneOf(link, placed.figure) };
    const route = planned ?? curveBetween(from, to, label, around);
    if (!planned) labels.push(rectAround(route.label, label));
    const data = { link, ruleId: idOf(link.path), label, route, origin };
    flow.edges.push({
      id,
      type: 'link',
      source,
      target,
      data,
      zIndex: LINK_LAYER,
      ariaLabel: link.words,
    });
  }
  return flow;
}

/** 0 for the only link between two boxes. Else which it is of those that run its way, from 1. */
function laneOf(link: Link, { links }: Figure): number {
  const joining = (from: string, to: string): Link[] =>
    links.filter(({ source, target }) => source === from && target === to);
  const along = joining(link.source, link.target);
  return along.length + joining(link.target, link.source).length > 1 ? along.indexOf(link) + 1 : 0;
}

function frameOf(
  { x, y, width, height }: Rect,
  inset: XYPosition,
): Pick<Node, 'position' | 'width' | 'height' | 'measured'> {
  return { position: plus({ x, y }, inset), width, height, measured: { width, height } };
}
