import { Background, ReactFlow, type OnConnectEnd } from '@xyflow/react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { movesBetween } from '../chart/identity';
import { movePath, type Moves } from '../chart/moves';
import { idOf, pathOf, type Path } from '../chart/path';
import { movePins, type Pins } from '../chart/pins';
import type { Figure } from '../figure/model';
import type { Sheet } from '../work/sheet';
import { boxAt, connect } from './connect';
import { faultsIn } from './faults';
import { flowOf, missingPins, pinOf, pinsOf, type FlowNode, type LinkEdge } from './flow';
import type { PlacedFigure } from './layout';
import { MarksContext } from './marks';
import { BoxShape, FrameShape, LinkShape } from './shapes';
import { useLayout } from './useLayout';
import { useSteady } from './useSteady';
import { useView } from './useView';
import { ViewControls } from './ViewControls';
import { MIN_ZOOM } from './viewport';

const NODE_TYPES = { box: BoxShape, frame: FrameShape };
const EDGE_TYPES = { link: LinkShape };

interface Props {
  figure: Figure;
  /** Has the selection and the layout, and takes the edits. */
  sheet: Sheet;
  /** The ids of the boxes that are lit, and of the links that flash. */
  active: readonly string[];
  taken: readonly string[];
}

export function Diagram({ figure, sheet, active, taken }: Props): ReactNode {
  const { chart, version, problems, selection, sought, isEditable } = useStore(sheet.store);
  const element = useRef<HTMLDivElement>(null);
  // The text and the forms take some of the width, where there is a chart.
  const layout = useLayout(figure, { pins: version.pins, aspect: chart ? 1.15 : 1.7 });
  const [placed, holdStill] = useSteady(layout.placed);
  const isStale = layout.isStale || placed !== layout.placed;

  useEffect(() => {
    const missing = placed && !isStale ? missingPins(placed, sheet.version.pins) : {};
    if (Object.keys(missing).length) sheet.adoptPins(missing);
  }, [placed, isStale, sheet]);

  // A dropped box stays where it is until the layout that has it there arrives.
  const [drag, setDrag] = useState<{ over: PlacedFigure | undefined; pins: Pins }>();
  const resting = useMemo(() => placed && flowOf(placed, {}), [placed]);
  const flow = useMemo(
    () => (placed && drag?.over === placed ? flowOf(placed, drag.pins) : resting),
    [placed, drag, resting],
  );
  const view = useView({ flow: resting, active, selection, sought: isStale ? undefined : sought });

  /** From the chart that is drawn to the one that is being edited. */
  const moves = (): Moves => {
    const [drawn, now] = [placed?.figure.source, sheet.store.getState().chart];
    return drawn && now ? movesBetween(drawn, now) : [];
  };
  const select = (path: Path): void => {
    if (view.isLarge && view.mode === 'follow') view.setMode('held');
    sheet.select(movePath(path, moves()));
  };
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
    const start = pathOf(fromNode.id);
    const end = boxAt({ x: pointer.clientX, y: pointer.clientY });
    const [source, target] = [movePath(start, moves()), end && movePath(end, moves())];
    if (source && target) sheet.edit((draft) => connect(draft, source, target));
  };

  return (
    <>
      <div
        className="diagram"
        ref={element}
        tabIndex={-1}
        aria-busy={isStale}
        onPointerDownCapture={() => {
          holdStill();
          // A page that scrolled would take the box from under the pointer.
          element.current?.focus({ preventScroll: true });
        }}
        // Only the keyboard gives a box the focus, so that Delete otherwise means the selection.
        onMouseDownCapture={(event) => {
          event.preventDefault();
        }}
        // On a page that scrolls, the wheel is the page's. With Ctrl it zooms everywhere.
        onWheelCapture={(event) => {
          const { scrollHeight, clientHeight } = document.documentElement;
          if (scrollHeight > clientHeight && !event.ctrlKey) event.stopPropagation();
        }}
        onFocus={({ target }) => {
          const id = target.matches(':focus-visible') ? target.dataset.item : undefined;
          if (id) view.reveal(pathOf(id));
        }}
        onKeyDown={(event) => {
          const { key, target } = event;
          const id = target instanceof HTMLElement ? target.dataset.item : undefined;
          if (!id) return;
          // The focused box is the one to delete, and the focus must not go with it.
          const isDelete = key === 'Delete' || key === 'Backspace';
          if (isDelete || key === 'Enter' || key === ' ') select(pathOf(id));
          if (isDelete) element.current?.focus();
          if (key === ' ') event.preventDefault();
        }}
      >
        {layout.isStale && <p className="working">Laying out…</p>}
        <MarksContext value={marks}>
          <ReactFlow<FlowNode, LinkEdge>
            nodes={flow?.nodes}
            edges={flow?.edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            minZoom={MIN_ZOOM}
            zIndexMode="manual"
            // The sheet keeps the selection, and the arrow keys belong to the Player.
            elementsSelectable={false}
            disableKeyboardA11y
            nodesFocusable={false}
            edgesFocusable={false}
            deleteKeyCode={null}
            panActivationKeyCode={null}
            connectOnClick={false}
            // A target near the edge would slide away from the pointer.
            autoPanOnConnect={view.isLarge}
            connectionDragThreshold={10}
            nodeDragThreshold={3}
            zoomOnDoubleClick={false}
            onConnectEnd={onConnectEnd}
            onMove={(event) => {
              if (event) view.setMode('held');
            }}
            onPaneClick={() => {
              sheet.select(undefined);
            }}
            onNodeClick={(_, { id }) => {
              select(pathOf(id));
            }}
            onNodeDoubleClick={(_, { id }) => {
              view.reveal(pathOf(id));
            }}
            onEdgeClick={(_, { data }) => {
              if (data) select(data.link.path);
            }}
            onNodeDrag={(_, node) => {
              if (node.type === 'box') setDrag({ over: placed, pins: { [node.id]: pinOf(node) } });
            }}
            onNodeDragStop={(_, node) => {
              if (node.type !== 'box') return;
              if (view.isLarge && view.mode === 'follow') view.setMode('held');
              const dropped = { ...pinsOf(node.data.owner), [node.id]: pinOf(node) };
              sheet.pin({ ...sheet.version.pins, ...movePins(dropped, moves()) });
            }}
          >
            <Background gap={20} />
          </ReactFlow>
        </MarksContext>
      </div>
      <ViewControls view={view} />
    </>
  );
}
