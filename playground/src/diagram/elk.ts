// Lays out the boxes and links of one machine with ELK, in a worker.
import type { Rect } from '@xyflow/react';
import ELK, { type ElkNode, type LayoutOptions } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { centreOf, middleOf, type Route } from './geometry';
import type { Size } from './measure';

export interface Graph {
  boxes: (Size & { id: string })[];
  links: { id: string; source: string; target: string; label: Size }[];
}

export interface Arrangement extends Size {
  rects: Map<string, Rect>;
  routes: Map<string, Route>;
}

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': '22',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '9',
  'elk.spacing.componentComponent': '28',
  'elk.spacing.nodeSelfLoop': '22',
  // Labels are a layer of their own, with this gap on either side.
  'elk.layered.spacing.nodeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '7',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};
const AS_ONE = {
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.separateConnectedComponents': 'false',
};
const IN_PARTS = { 'elk.layered.cycleBreaking.strategy': 'GREEDY' };
/** The manners above take a minute for 100 links. */
const QUICKLY = {
  ...IN_PARTS,
  'elk.layered.nodePlacement.strategy': 'BRANDES_KOEPF',
  'elk.layered.thoroughness': '1',
};
/** A graph with more boxes and links than this is heavy. */
const MOST_LIGHT = 45;
const MOST_REMEMBERED = 100;

let elk = new ELK({ workerUrl });
const remembered = new Map<string, Promise<[Arrangement, ...Arrangement[]]>>();
/** Those that the worker has yet to finish, and whether each is heavy. */
const pending = new Map<string, boolean>();

/** If a heavy layout is under way, ends it and all that wait behind it. They never settle. */
export function dropHeavyLayouts(): void {
  if (![...pending.values()].includes(true)) return;
  elk.terminateWorker();
  elk = new ELK({ workerUrl });
  for (const key of pending.keys()) remembered.delete(key);
  pending.clear();
}

/** The option that can be shown largest in a frame with this ratio of width to height. */
export function bestFit<Option extends Size>(
  aspect: number,
  first: Option,
  ...others: Option[]
): Option {
  const extent = ({ width, height }: Size): number => Math.max(width / aspect, height);
  return others.reduce((best, option) => (extent(option) < extent(best) ? option : best), first);
}

/** Most edits leave most machines as they were, so results are remembered. */
export async function arrangeGraph(graph: Graph, aspect: number): Promise<Arrangement> {
  const key = JSON.stringify(graph);
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const result = remembered.get(key) ?? arrangements(graph, key);
  remembered.set(key, result);
  return bestFit(aspect, ...(await result));
}

async function arrangements(graph: Graph, key: string): Promise<[Arrangement, ...Arrangement[]]> {
  const isHeavy = graph.boxes.length + graph.links.length > MOST_LIGHT;
  pending.set(key, isHeavy);
  try {
    if (isHeavy) return [await run(graph, 'DOWN', QUICKLY)];
    return await Promise.all([
      run(graph, 'DOWN', AS_ONE),
      run(graph, 'RIGHT', AS_ONE),
      run(graph, 'DOWN', IN_PARTS),
      run(graph, 'RIGHT', IN_PARTS),
    ]);
  } finally {
    pending.delete(key);
  }
}

async function run(
  { boxes, links }: Graph,
  direction: string,
  manner: LayoutOptions,
): Promise<Arrangement> {
  const root: ElkNode = await elk.layout({
    id: 'root',
    layoutOptions: { ...OPTIONS, 'elk.direction': direction, ...manner },
    children: boxes,
    edges: links.map(({ id, source, target, label }) => ({
      id,
      sources: [source],
      targets: [target],
      // ELK passes over a label without text.
      labels: [{ ...label, text: id, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }],
    })),
  });
  const rectOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Rect>): Rect => ({
    x,
    y,
    width,
    height,
  });
  const routes = (root.edges ?? []).flatMap(
    ({ id, sections: [section] = [], labels: [label] = [] }) => {
      if (!section) return [];
      const points = [section.startPoint, ...(section.bendPoints ?? []), section.endPoint];
      return [[id, { points, label: label ? centreOf(rectOf(label)) : middleOf(points) }] as const];
    },
  );
  return {
    ...rectOf(root),
    rects: new Map(root.children?.map((child) => [child.id, rectOf(child)])),
    routes: new Map(routes),
  };
}
