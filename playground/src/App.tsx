import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { Button } from './controls/Button';
import { Code } from './panels/Code';
import { DiagramPanel } from './panels/DiagramPanel';
import { EditorColumn } from './panels/EditorColumn';
import { Header } from './panels/Header';
import { Notice, OpenQuestion, UnsavedWarning } from './panels/Notices';
import { ScenePanel } from './panels/ScenePanel';
import { TracePanel } from './panels/TracePanel';
import { play } from './run/loop';
import { useControls, useLive, useWorkspace } from './work/context';
import { EditingContext, useSheet, useSheetState } from './work/editing';
import { listenForShortcuts } from './work/shortcuts';

export function App(): ReactNode {
  const workspace = useWorkspace();
  const { id, runner } = workspace;
  const sheet = workspace.sheetOf(useControls(({ followed }) => followed));
  const editing = useMemo(() => workspace.editing(sheet), [workspace, sheet]);
  useEffect(() => {
    const shown = new AbortController();
    void play(runner, shown.signal);
    listenForShortcuts(sheet, runner, shown.signal);
    return () => {
      shown.abort();
    };
  }, [runner, sheet]);

  return (
    <EditingContext value={editing}>
      <Header />
      <UnsavedWarning />
      <Main key={id} />
      <Notice />
      <OpenQuestion />
    </EditingContext>
  );
}

function Main(): ReactNode {
  const { charts, code } = useWorkspace().scenario;
  const sheet = useSheet();
  const edition = useSheetState((state) => state.edition);
  const [isFolded, setIsFolded] = useState(false);
  // A new state is named in the editor.
  useEffect(
    () =>
      sheet.store.subscribe(({ sought }, before) => {
        if (sought?.isNew && sought !== before.sought) setIsFolded(false);
      }),
    [sheet],
  );
  const hasEditor = !!charts && !isFolded;
  return (
    <main data-editor={hasEditor}>
      <ScenePanel />
      <DiagramPanel key={`${sheet.name} ${edition}`}>
        {charts && (
          <Button
            aria-pressed={hasEditor}
            title="Show or fold away the form and the text"
            onClick={() => {
              setIsFolded(!isFolded);
            }}
          >
            Editor
          </Button>
        )}
      </DiagramPanel>
      <div className="column below-scene">
        {code && <Code {...code} />}
        <LiveTrace />
      </div>
      {hasEditor && <EditorColumn />}
    </main>
  );
}

function LiveTrace(): ReactNode {
  return <TracePanel log={useLive(useShallow(({ log }) => log))} />;
}
