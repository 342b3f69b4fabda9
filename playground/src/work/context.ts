import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Controls, Live } from '../run/runner';
import type { Sheet, SheetState } from './sheet';
import type { Workspace } from './workspace';

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('This component needs a WorkspaceContext around it.');
  return workspace;
}

export function useLive<Value>(select: (live: Live) => Value): Value {
  return useStore(useWorkspace().runner.live, select);
}

export function useControls<Value>(select: (controls: Controls) => Value): Value {
  return useStore(useWorkspace().runner.controls, select);
}

/** What the editor needs to know of the place where a sheet runs: a scene, or a connected game. */
export interface Editing {
  sheet: Sheet;
  caveat?: string;
  /** Whether `vocabulary` has every action that there is. */
  isComplete?: boolean;
  /** The names to offer in the forms. */
  vocabulary: () => { inputs: string[]; actions: string[] };
  replace: (work: Parameters<Sheet['replace']>[0]) => void;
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
