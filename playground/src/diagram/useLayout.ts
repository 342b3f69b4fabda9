import { useEffect, useState } from 'react';
import { messageOf, warn } from '../work/notices';
import { layOut, type LayoutOptions, type PlacedFigure } from './layout';
import type { Figure } from './model';

/** The latest layout that is done. The one before stays in view while the next is worked out. */
export function useLayout(
  figure: Figure,
  { pins, isBrief, aspect }: LayoutOptions,
): PlacedFigure | undefined {
  const [placed, setPlaced] = useState<PlacedFigure>();
  useEffect(() => {
    let isWanted = true;
    layOut(figure, { pins, isBrief, aspect }).then(
      (result) => {
        if (isWanted) setPlaced(result);
      },
      (error: unknown) => {
        warn(`The diagram could not be laid out.\n${messageOf(error)}`);
      },
    );
    return () => {
      isWanted = false;
    };
  }, [figure, pins, isBrief, aspect]);
  return placed;
}
