import { useRef, type ReactNode } from 'react';
import { dismiss, tell } from '../browser/notices';
import { Button } from '../controls/Button';
import { List } from '../controls/List';
import { SCENARIOS } from '../scenarios';
import { useWorkspace } from '../work/context';
import { useEditing, useSheet, useSheetState } from '../work/editing';
import { download, openFile } from '../work/files';
import { fileNameOf, unpacked } from '../work/version';

export function Header(): ReactNode {
  const workspace = useWorkspace();
  return (
    <header>
      <div className="row">
        <h1>enum-fsm</h1>
        <p>A small, typed state machine for TypeScript games, and anything else with a loop.</p>
        <span className="spacer" />
        <a href="docs/index.html">Install</a>
        <a href="docs/playground.html">Help</a>
        <a href="docs/guide.html">Guide</a>
        <a href="docs/index.html">Docs</a>
        {import.meta.env.PROD && <a href="licences.txt">Licences</a>}
      </div>
      <div className="row">
        <nav aria-label="Scenarios">
          {Object.entries(SCENARIOS).map(([id, { title }]) => (
            <a
              key={id}
              href={`#${id}`}
              aria-current={id === workspace.id ? 'page' : undefined}
              onClick={dismiss}
            >
              {title}
            </a>
          ))}
        </nav>
        <span className="spacer" />
        <EarlierWork />
        <Files />
      </div>
    </header>
  );
}

export function EarlierWork(): ReactNode {
  const { sheet, replace } = useEditing();
  const earlier = useSheetState((state) => state.earlier);
  if (!earlier.length) return null;
  return (
    <List
      className="earlier"
      aria-label="Earlier charts"
      value=""
      onChange={({ target }) => {
        const chosen = earlier[Number(target.value)];
        if (!chosen) return;
        const { version, inputs, halfTyped } = chosen;
        replace({ ...unpacked(version), inputs, halfTyped });
      }}
    >
      <option value="">Earlier charts…</option>
      {earlier.map(({ version, time }, index) => (
        <option key={index} value={index}>
          {fileNameOf({ name: sheet.name, version })}, until {new Date(time).toLocaleString()}
        </option>
      ))}
    </List>
  );
}

export function DownloadButton(): ReactNode {
  const sheet = useSheet();
  return (
    <Button
      title="Save the chart and its layout as JSON"
      onClick={() => {
        download(sheet);
      }}
    >
      Download
    </Button>
  );
}

function Files(): ReactNode {
  const workspace = useWorkspace();
  const sheet = useSheet();
  const picker = useRef<HTMLInputElement>(null);
  const reset = (): void => {
    const hadWork = sheet.hasWork;
    workspace.replace(sheet, sheet.original);
    if (hadWork) tell(`"${sheet.name}" is as it first was. Your work is under Earlier charts.`);
  };
  return (
    <>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Emptied, so that the same file can be picked again.
          target.value = '';
          if (file) void openFile(file, workspace);
        }}
      />
      <Button title="Open a table or a chart" onClick={() => picker.current?.click()}>
        Open…
      </Button>
      {workspace.scenario.charts && (
        <>
          <DownloadButton />
          <Button title="Go back to the original chart and layout" onClick={reset}>
            Reset
          </Button>
        </>
      )}
    </>
  );
}
