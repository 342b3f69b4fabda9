import { createContext, use } from 'react';
import type { Problem } from '../chart/problems';

/** What stands out in a diagram, by the ids of boxes, frames and links. */
export interface Marks {
  active: readonly string[];
  taken: readonly string[];
  selected: string | undefined;
  faults: ReadonlyMap<string, Problem>;
  isEditable: boolean;
}

export const MarksContext = createContext<Marks>({
  active: [],
  taken: [],
  selected: undefined,
  faults: new Map(),
  isEditable: false,
});

export function useMarks(): Marks {
  return use(MarksContext);
}
