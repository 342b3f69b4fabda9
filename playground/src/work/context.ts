import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Controls, Live } from '../run/runner';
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
