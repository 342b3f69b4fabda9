import type { ReactNode } from 'react';
import { ANY_STATE } from '../chart/path';
import { Button } from '../controls/Button';
import {
  addStateTo,
  canDelete,
  canNest,
  deleteSelected,
  nestInSelected,
  selectedIn,
} from '../work/commands';
import { useSheet, useSheetState } from '../work/editing';

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  const sheet = useSheet();
  const state = useSheetState((it) => it);
  const { chart, isEditable, past, future } = state;
  const hasPins = Object.keys(state.version.pins).length > 0;
  // A machine in code has nothing to do here until a box has been moved.
  if (!chart && !past.length && !future.length && !hasPins) return null;
  const selected = selectedIn(state);
  const tool = (name: string, title: string, use: () => void, isEnabled = true): ReactNode => (
    <Button title={title} disabled={!isEnabled} onClick={use}>
      {name}
    </Button>
  );
  return (
    <div className="toolbar">
      {chart && (
        <fieldset disabled={!isEditable}>
          {tool('+ State', 'Add a state to the selected machine', () => {
            addStateTo(sheet);
          })}
          {tool(
            '+ Sub-machine',
            'Put a machine inside the selected state',
            nestInSelected.bind(null, sheet),
            canNest(selected),
          )}
          {tool('+ Any state', 'Rules and actions for every state', () => {
            addStateTo(sheet, ANY_STATE);
          })}
          {tool(
            'Delete',
            'Delete what is selected',
            deleteSelected.bind(null, sheet),
            canDelete(selected),
          )}
        </fieldset>
      )}
      <div className="row">
        {tool('Tidy', 'Lay the diagram out afresh', sheet.pin.bind(sheet, {}), hasPins)}
        {tool('Undo', 'Ctrl+Z', sheet.undo.bind(sheet), past.length > 0)}
        {tool('Redo', 'Ctrl+Shift+Z', sheet.redo.bind(sheet), future.length > 0)}
        {children}
      </div>
    </div>
  );
}
