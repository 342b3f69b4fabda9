import {
  Background,
  ControlButton,
  Controls,
  ReactFlow,
  useReactFlow,
  type OnConnectEnd,
} from '@xyflow/react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { idOf, pathOf } from '../chart/path';
import { useLive, useSheet, useSheetState, useWorkspace } from '../work/context';
import type { Pins } from '../work/storage';
import { activeBoxes, takenLinks } from './activity';
import { boxesAt, connect } from './connect';
import { faultsIn } from './faults';
import { flowOf, pinOf, pinsOf, type FlowNode, type LinkEdge } from './flow';
import type { PlacedFigure } from './layout';
import { MarksContext } from './marks';
import type { Figure } from './model';
import { BoxShape, FrameShape, LinkShape } from './shapes';
import { MIN_ZOOM, useFit } from './useFit';
import { useLayout } from './useLayout';

const NODE_TYPES = { box: BoxShape, frame: FrameShape };
const EDGE_TYPES = { link: LinkShape };

export function Diagram({ figure, isBrief }: { figure: Figure; isBrief: boolean }): ReactNode {
  const workspace = useWorkspace();
  const sheet = useSheet();
  const { pins, problems, selection, isEditable } = useSheetState((state) => state);
  const view = useRef<HTMLDivElement>(null);
  // The text and the forms take some of the width, where there is a chart.
  const placed = useLayout(figure, {
    pins,
    isBrief,
    aspect: workspace.scenario.charts ? 1.1 : 1.5,
  });
  const { fitView } = useReactFlow();
  const { hold, fit } = useFit(placed, view);

  // A dropped box stays where it is until the layout that has it there arrives.
  const [drag, setDrag] = useState<{ over: PlacedFigure | undefined; pins: Pins }>();
  const { nodes, edges } = useMemo(
    () =>
      placed ? flowOf(placed, drag?.over === placed ? drag.pins : {}) : { nodes: [], edges: [] },
    [placed, drag],
  );

  const active = useLive(useShallow((live) => activeBoxes(figure, live)));
  const taken = useLive(useShallow((live) => takenLinks(figure, live)));
  const marks = useMemo(
    () => ({
      active,
      taken,
      selected: selection && idOf(selection),
      faults: faultsIn(figure, isEditable ? problems : []),
      isEditable,
    }),
    [active, taken, selection, figure, problems, isEditable],
  );

  const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
    const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
    if (!fromNode || !pointer) return;
    const source = pathOf(fromNode.id);
    const targets = boxesAt({ x: pointer.clientX, y: pointer.clientY }, source);
    if (targets.length)
      sheet.edit((chart) => connect(chart, source, targets, workspace.someInput()));
  };

  return (
    <div className="diagram" ref={view} aria-busy={placed?.figure !== figure}>
      <MarksContext value={marks}>
        <ReactFlow<FlowNode, LinkEdge>
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          minZoom={MIN_ZOOM}
          zIndexMode="manual"
          // The sheet keeps the selection, and the keys belong to the Player and the shortcuts.
          elementsSelectable={false}
          disableKeyboardA11y
          nodesFocusable={false}
          edgesFocusable={false}
          deleteKeyCode={null}
          connectOnClick={false}
          connectionDragThreshold={10}
          nodeDragThreshold={3}
          onConnectEnd={onConnectEnd}
          onMove={(event) => {
            if (event) hold();
          }}
          onPaneClick={() => {
            sheet.select(undefined);
          }}
          onNodeClick={(_, { id }) => {
            sheet.select(pathOf(id));
          }}
          zoomOnDoubleClick={false}
          onNodeDoubleClick={(_, { id }) => {
            hold();
            void fitView({ nodes: [{ id }], maxZoom: 1.25, duration: 200 });
          }}
          onEdgeClick={(_, { data }) => {
            sheet.select(data?.link.path);
          }}
          onNodeDrag={(_, node) => {
            if (node.type === 'box') setDrag({ over: placed, pins: { [node.id]: pinOf(node) } });
          }}
          onNodeDragStop={(_, node) => {
            if (node.type === 'box')
              sheet.pin({ ...pins, ...pinsOf(node.data.owner), [node.id]: pinOf(node) });
          }}
        >
          <Background gap={20} />
          <Controls
            showInteractive={false}
            showFitView={false}
            orientation="horizontal"
            onZoomIn={hold}
            onZoomOut={hold}
          >
            <ControlButton onClick={fit} title="Keep the whole diagram in view">
              Fit
            </ControlButton>
          </Controls>
        </ReactFlow>
      </MarksContext>
    </div>
  );
}
