import { useReactFlow, useViewportStore, type Rect } from '@xyflow/react';
import { useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { pathOf, type Path } from '../chart/path';
import type { Flow } from './flow';
import {
  READABLE,
  boundsOf,
  centring,
  fitting,
  nearestRect,
  rectsOf,
  shows,
  withContext,
} from './viewport';

/** Who moves the view: the diagram itself, nobody but the user, or only a change of its size. */
export type ViewMode = 'follow' | 'held' | 'whole';

export interface View {
  mode: ViewMode;
  setMode: (mode: ViewMode) => void;
  /** Whether the whole diagram is too large to be read at once. */
  isLarge: boolean;
  /** The id of the active box that the view follows, or '' if none is active. */
  followed: string;
  /** Brings a box, frame or rule into view, large enough to read. */
  reveal: (path: Path) => void;
}

interface Options {
  /** `undefined` until there is a layout. */
  flow: Flow | undefined;
  /** The ids of the active boxes. */
  active: readonly string[];
  selection: Path | undefined;
  /** A request to reveal the selection, once that has been laid out. */
  sought: object | undefined;
}

/** Shows the whole diagram if it can then be read, and otherwise the part that is active. */
export function useView({ flow, active, selection, sought }: Options): View {
  const { setViewport, getViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const [mode, setMode] = useState<ViewMode>('follow');
  const plan = useMemo(
    () => (flow?.nodes.length ? { rects: rectsOf(flow), bounds: boundsOf(flow) } : undefined),
    [flow],
  );
  const size = { width, height };
  const isLarge = !!plan && width > 0 && fitting(plan.bounds, size).zoom < READABLE;

  const show = (rect: Rect, path: Path, isAfresh = false): void => {
    if (!plan) return;
    const { target, hasMachine } = withContext(rect, path, plan.rects, size);
    if (!isAfresh && shows(getViewport(), target, size)) return;
    const wanted = hasMachine ? 1 : isAfresh ? READABLE : getViewport().zoom;
    const zoom = Math.max(READABLE, Math.min(wanted, fitting(target, size).zoom));
    void setViewport(centring(target, plan.bounds, size, zoom));
  };

  const rectOf = (path: Path): Rect | undefined => plan && nearestRect(plan.rects, path);

  const reveal = (path: Path): void => {
    const rect = rectOf(path);
    if (!rect || (mode !== 'held' && !isLarge)) return;
    setMode('held');
    show(rect, path);
  };

  const deepest = active.reduce((a, b) => (pathOf(b).length > pathOf(a).length ? b : a), '');
  const steer = useEffectEvent((isNewPlan: boolean) => {
    if (!plan || !width || mode === 'held') return;
    if (isLarge && mode === 'follow') {
      const rect = plan.rects.get(deepest) ?? plan.bounds;
      show(rect, pathOf(deepest), isNewPlan);
    } else if (isNewPlan) void setViewport(fitting(plan.bounds, size));
  });
  useLayoutEffect(() => {
    steer(true);
  }, [plan, width, height, mode]);
  useLayoutEffect(() => {
    steer(false);
  }, [deepest]);

  // An edit can move what is selected, and a long answer can take its room. A held view goes along.
  const selected = selection && rectOf(selection);
  const lastSelected = useRef(selected);
  const lastSize = useRef(size);
  const goAlong = useEffectEvent(() => {
    const wasShown =
      lastSelected.current && shows(getViewport(), lastSelected.current, lastSize.current);
    lastSize.current = size;
    if (mode === 'held' && wasShown && selected && !shows(getViewport(), selected, size))
      show(selected, selection);
  });
  useLayoutEffect(() => {
    goAlong();
  }, [plan, width, height]);
  useLayoutEffect(() => {
    if (selected || !selection) lastSelected.current = selected;
  }, [selected, selection]);

  const served = useRef(sought);
  const serve = useEffectEvent(() => {
    if (selection) reveal(selection);
  });
  useLayoutEffect(() => {
    if (!sought || sought === served.current) return;
    served.current = sought;
    serve();
  }, [sought]);

  return { mode, setMode, isLarge, followed: deepest, reveal };
}
