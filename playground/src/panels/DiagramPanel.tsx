import { ReactFlowProvider } from '@xyflow/react';
import { useMemo, useState, type ReactNode } from 'react';
import { ANY_STATE } from '../chart/path';
import { Diagram } from '../diagram/Diagram';
import { figureOfChart } from '../diagram/from-chart';
import { figureOfDescription } from '../diagram/from-description';
import { figuresIn } from '../diagram/model';
import { explanation } from '../run/explanation';
import {
  addStateTo,
  canDelete,
  canNest,
  deleteSelected,
  nestInSelected,
  selectedIn,
} from '../work/commands';
import { useLive, useSheet, useSheetState, useWorkspace } from '../work/context';
import { Button } from './Button';

/** With more links than this in its sub-machines, a chart is too large to read with all its labels. */
const MOST_LABELS = 24;

export function DiagramPanel(): ReactNode {
  const { runner } = useWorkspace();
  const chart = useSheetState((state) => state.chart);
  const figure = useMemo(
    () => (chart ? figureOfChart(chart) : figureOfDescription(runner.live.getState().description)),
    [chart, runner],
  );
  const [showsAll, setShowsAll] = useState(false);
  const isCrowded =
    !!chart &&
    figuresIn(figure)
      .slice(1)
      .flatMap(({ links }) => links).length > MOST_LABELS;
  return (
    <section className="panel diagram-panel" aria-label="Diagram">
      <Toolbar>
        {isCrowded && (
          <Button
            aria-pressed={showsAll}
            title="Spell out the conditions inside sub-machines"
            onClick={() => {
              setShowsAll(!showsAll);
            }}
          >
            Labels
          </Button>
        )}
      </Toolbar>
      <ReactFlowProvider>
        <Diagram figure={figure} isBrief={isCrowded && !showsAll} />
      </ReactFlowProvider>
      <Explanation />
    </section>
  );
}

function Toolbar({ children }: { children: ReactNode }): ReactNode {
  const sheet = useSheet();
  const state = useSheetState((it) => it);
  const { chart, isEditable, past, future, pins } = state;
  const selected = selectedIn(state);
  return (
    <div className="toolbar">
      {chart ? (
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
      ) : (
        <span className="muted">
          This machine is written in code. Guards, Tanks and Student can be edited.
        </span>
      )}
      <span className="spacer" />
      {children}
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
    </div>
  );
}

function Explanation(): ReactNode {
  const sheetState = useSheetState((it) => it);
  const { machine, state, rule } = selectedIn(sheetState);
  const isState = state !== undefined && state !== ANY_STATE && rule === undefined;
  const text = useLive((live) => (isState ? explanation(live, machine, state) : undefined));
  const { chart, isEditable } = sheetState;
  const hint = !chart
    ? ''
    : isEditable
      ? ' Drag from the dot on its corner to add a rule. Double-click to zoom in.'
      : ' Mend the text, or undo, to edit the diagram again.';
  return (
    <p className={text ? 'explanation' : 'explanation muted'} aria-label="Explanation" role="note">
      {text ?? `Click a state to see what stands between the machine and it.${hint}`}
    </p>
  );
}
