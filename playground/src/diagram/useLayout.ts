import { useEffect, useState } from 'react';
import { messageOf, warn } from '../browser/notices';
import type { Figure } from '../figure/model';
import { dropHeavyLayouts } from './elk';
import { layOut, type LayoutOptions, type PlacedFigure } from './layout';

export interface Layout {
  placed: PlacedFigure | undefined;
  /** Whether it is that of an earlier figure, or of earlier pins. */
  isStale: boolean;
}

/** The latest layout that is done. The one before stays in view while the next is worked out. */
export function useLayout(figure: Figure, { pins, aspect }: LayoutOptions): Layout {
  const [done, setDone] = useState<{ placed: PlacedFigure; pins: LayoutOptions['pins'] }>();
  useEffect(() => dropHeavyLayouts, [figure]);
  useEffect(() => {
    let isWanted = true;
    layOut(figure, { pins, aspect }).then(
      (placed) => {
        if (isWanted) setDone({ placed, pins });
      },
      (error: unknown) => {
        if (isWanted) warn(`The diagram could not be laid out.\n${messageOf(error)}`);
      },
    );
    return () => {
      isWanted = false;
    };
  }, [figure, pins, aspect]);
  return { placed: done?.placed, isStale: done?.placed.figure !== figure || done.pins !== pins };
}
