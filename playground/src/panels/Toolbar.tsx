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
  const { pins } = state.version;
  // A machine in code has nothing to do here until a box has been moved.
  if (!chart && !past.length && !future.length && !Object.keys(pins).length) return null;
  const selected = selectedIn(state);
  return (
    <div className="toolbar">
      {chart && (
        <fieldset disabled={!isEditable}>
          <Button
            title="Add a state to the selected machine"
            onClick={() => {
              addStateTo(sheet);
            }}
          >
            + State
          </Button>
          <Button
            title="Put a machine inside the selected state"
            disabled={!canNest(selected)}
            onClick={() => {
              nestInSelected(sheet);
            }}
          >
            + Sub-machine
          </Button>
          <Button
            title="Rules and actions for every state"
            onClick={() => {
              addStateTo(sheet, ANY_STATE);
            }}
          >
            + Any state
          </Button>
          <Button
            title="Delete what is selected"
            disabled={!canDelete(selected)}
            onClick={() => {
              deleteSelected(sheet);
            }}
          >
            Delete
          </Button>
        </fieldset>
      )}
      <div className="row">
        <Button
          title="Lay the diagram out afresh"
          disabled={!Object.keys(pins).length}
          onClick={() => {
            sheet.pin({});
          }}
        >
          Tidy
        </Button>
        <Button
          title="Ctrl+Z"
          disabled={!past.length}
          onClick={() => {
            sheet.undo();
          }}
        >
          Undo
        </Button>
        <Button
          title="Ctrl+Shift+Z"
          disabled={!future.length}
          onClick={() => {
            sheet.redo();
          }}
        >
          Redo
        </Button>
        {children}
      </div>
    </div>
  );
}
