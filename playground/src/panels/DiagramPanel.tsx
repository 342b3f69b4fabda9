import { ReactFlowProvider } from '@xyflow/react';
import { useMemo, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { explanation, witnessOf } from '../answers/explanation';
import { idOf } from '../chart/path';
import { Diagram } from '../diagram/Diagram';
import { figureOfChart } from '../figure/from-chart';
import { activeBoxes, takenLinks } from '../run/activity';
import { useLive, useWorkspace } from '../work/context';
import { useSheet, useSheetState } from '../work/editing';
import { Answer } from './Answer';
import { Toolbar } from './Toolbar';

/** `children` go into the toolbar. */
export function DiagramPanel({ children }: { children: ReactNode }): ReactNode {
  const { runner } = useWorkspace();
  const sheet = useSheet();
  const chart = useSheetState((state) => state.chart);
  const figure = useMemo(
    () => (chart ? figureOfChart(chart) : runner.live.getState().figure),
    [chart, runner],
  );
  const active = useLive(useShallow((live) => activeBoxes(figure, live)));
  const taken = useLive(useShallow((live) => takenLinks(figure, live)));
  return (
    <section className="panel diagram-panel" aria-label="Diagram">
      <Toolbar>{children}</Toolbar>
      <ReactFlowProvider>
        <Diagram {...{ figure, sheet, active, taken }} />
      </ReactFlowProvider>
      <LiveExplanation />
    </section>
  );
}

function LiveExplanation(): ReactNode {
  const { chart, isEditable, selection, version } = useSheetState((it) => it);
  const text = useLive((live) => selection && explanation(witnessOf(live), selection));
  const hint = !chart
    ? ' Guards, Tanks and Student can be edited.'
    : isEditable
      ? ' Drag from the dot on its corner to add a rule.'
      : ' Finish the text, or undo, to edit the diagram again.';
  const caveat = version.drawn === version.running ? '' : 'In the last good chart: ';
  return (
    <Answer
      key={selection && idOf(selection)}
      text={text && caveat + text}
      placeholder={`Click a state to see what stands between the machine and it.${hint}`}
    />
  );
}
