import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Sheet, SheetState, Work } from './sheet';

/** What the editor needs to know of the place where a sheet runs: a scene, or a connected game. */
export interface Editing {
  sheet: Sheet;
  caveat?: string;
  /** Whether `vocabulary` has every action that there is. */
  isComplete?: boolean;
  /** The names to offer in the forms. */
  vocabulary: () => { inputs: string[]; actions: string[] };
  replace: (work: Work) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = use(EditingContext);
  if (!editing) throw new Error('This component needs an EditingContext around it.');
  return editing;
}

export function useSheet(): Sheet {
  return useEditing().sheet;
}

export function useSheetState<Value>(select: (state: SheetState) => Value): Value {
  return useStore(useSheet().store, select);
}
