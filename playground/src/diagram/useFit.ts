import { getViewportForBounds, useReactFlow, type Rect } from '@xyflow/react';
import { useLayoutEffect, useRef, type RefObject } from 'react';
import { flowOf } from './flow';
import { rectAround } from './geometry';
import type { PlacedFigure } from './layout';
import { NO_LABEL } from './measure';

export const MIN_ZOOM = 0.1;
const LARGEST_FIT = 1.25;
const MARGIN = 14;

function boundsOf(placed: PlacedFigure): Rect {
  const linkRects = flowOf(placed, {}).edges.flatMap(({ data }) => {
    if (!data) return [];
    const { route, label, origin } = data;
    return [
      rectAround(route.label, label),
      ...route.points.map((point) => rectAround(point, NO_LABEL)),
    ].map((rect) => ({ ...rect, x: rect.x + origin.x, y: rect.y + origin.y }));
  });
  const rects = [...placed.boxes, ...linkRects];
  const least = (measure: (rect: Rect) => number): number =>
    rects.reduce((min, rect) => Math.min(min, measure(rect)), Infinity) - MARGIN;
  const [x, y] = [least((rect) => rect.x), least((rect) => rect.y)];
  const [right, bottom] = [
    -least((rect) => -rect.x - rect.width),
    -least((rect) => -rect.y - rect.height),
  ];
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * Keeps the whole diagram in view until the user takes the view over, by `hold`. `fit` hands it back.
 */
export function useFit(
  placed: PlacedFigure | undefined,
  view: RefObject<HTMLElement | null>,
): { hold: () => void; fit: () => void } {
  const { setViewport } = useReactFlow();
  const isHeld = useRef(false);
  const refit = useRef<() => void>(undefined);
  useLayoutEffect(() => {
    const element = view.current;
    if (!placed || !element) return;
    refit.current = () => {
      if (isHeld.current) return;
      const { clientWidth, clientHeight } = element;
      void setViewport(
        getViewportForBounds(
          boundsOf(placed),
          clientWidth,
          clientHeight,
          MIN_ZOOM,
          LARGEST_FIT,
          0.03,
        ),
      );
    };
    refit.current();
    const observer = new ResizeObserver(refit.current);
    observer.observe(element);
    return () => {
      observer.disconnect();
    };
  }, [placed, view, setViewport]);
  return {
    hold() {
      isHeld.current = true;
    },
    fit() {
      isHeld.current = false;
      refit.current?.();
    },
  };
}
