import { useEffect, type ReactNode } from 'react';
import { Inspector } from './inspector/Inspector';
import { DiagramPanel } from './panels/DiagramPanel';
import { Header, Notice } from './panels/Header';
import { ScenePanel } from './panels/ScenePanel';
import { TextPanel } from './panels/TextPanel';
import { TracePanel } from './panels/TracePanel';
import { play } from './run/loop';
import { useSheet, useWorkspace } from './work/context';
import { listenForShortcuts } from './work/shortcuts';

export function App(): ReactNode {
  const { id, runner, scenario } = useWorkspace();
  const sheet = useSheet();
  useEffect(() => {
    const shown = new AbortController();
    void play(runner, shown.signal);
    listenForShortcuts(sheet, shown.signal);
    return () => {
      shown.abort();
    };
  }, [runner, sheet]);

  return (
    <>
      <Header />
      <main key={id} data-editor={!!scenario.charts}>
        <div className="column">
          <ScenePanel />
          <TracePanel />
        </div>
        <DiagramPanel key={sheet.name} />
        {scenario.charts && (
          <div className="column">
            <Inspector />
            <TextPanel />
          </div>
        )}
      </main>
      <Notice />
    </>
  );
}
