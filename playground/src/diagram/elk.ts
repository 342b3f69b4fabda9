// Lays out the boxes and links of one machine with ELK, in a worker.
import type { Rect, XYPosition } from '@xyflow/react';
import ELK, { type ElkNode, type LayoutOptions } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { centreOf, middleOf } from './geometry';
import type { Size } from './measure';

/** A link without a label gets no room for one. */
export interface Graph {
  boxes: (Size & { id: string })[];
  links: { id: string; source: string; target: string; label: Size | undefined }[];
}

export interface Route {
  points: XYPosition[];
  /** The centre of the label. */
  label: XYPosition;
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

  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '7',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};
const AS_ONE = {
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.separateConnectedComponents': 'false',
};
const IN_PARTS = { 'elk.layered.cycleBreaking.strategy': 'GREEDY' };
const MOST_REMEMBERED = 100;

const elk = new ELK({ workerUrl });
const remembered = new Map<string, Promise<[Arrangement, ...Arrangement[]]>>();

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
  const result =
    remembered.get(key) ??
    Promise.all([
      run(graph, 'DOWN', AS_ONE),
      run(graph, 'RIGHT', AS_ONE),
      run(graph, 'DOWN', IN_PARTS),
      run(graph, 'RIGHT', IN_PARTS),
    ]);
  remembered.set(key, result);
  return bestFit(aspect, ...(await result));
}

async function run(
  { boxes, links }: Graph,
  direction: string,
  manner: LayoutOptions,
): Promise<Arrangement> {
  const root: ElkNode = await elk.layout({
    id: 'root',
    layoutOptions: {
      ...OPTIONS,
      'elk.direction': direction,
      // Labels are a layer of their own, with this gap on either side.
      'elk.layered.spacing.nodeNodeBetweenLayers': links.some(({ label }) => label) ? '14' : '40',
      ...manner,
    },
    children: boxes,
    edges: links.map(({ id, source, target, label }) => ({
      id,
      sources: [source],
      targets: [target],
      // ELK passes over a label without text.
      labels: label && [{ ...label, text: id, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }],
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
