import { getViewportForBounds, useReactFlow, type Rect } from '@xyflow/react';
import { useEffect, useRef, type RefObject } from 'react';
import type { PlacedFigure } from './layout';

export const MIN_ZOOM = 0.1;
const LARGEST_FIT = 1.25;
/** Room for the labels of links that curve outside the boxes. */
const MARGIN = 14;

function boundsOf({ boxes, links }: PlacedFigure): Rect {
  const corners = [
    ...boxes.flatMap(({ x, y, width, height }) => [
      { x, y },
      { x: x + width, y: y + height },
    ]),
    ...links.flatMap(({ route, label }) =>
      route
        ? [
            ...route.points,
            ...[-0.5, 0.5].map((side) => ({
              x: route.label.x + side * label.width,
              y: route.label.y,
            })),
          ]
        : [],
    ),
  ];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + MARGIN - y };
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
  useEffect(() => {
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
    // An observer also reports once at its start.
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
