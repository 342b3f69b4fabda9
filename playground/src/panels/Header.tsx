import { useRef, type ReactNode } from 'react';
import { SCENARIOS } from '../scenarios';
import { useSheet, useWorkspace } from '../work/context';
import { download, openFile } from '../work/files';
import { dismiss, tell, useNotice } from '../work/notices';
import { Button } from './Button';

export function Header(): ReactNode {
  const workspace = useWorkspace();
  const sheet = useSheet();
  const picker = useRef<HTMLInputElement>(null);
  const reset = (): void => {
    sheet.reset();
    workspace.restart();
    tell(`"${sheet.name}" is as it first was. Undo brings your work back.`);
  };
  return (
    <header>
      <h1>
        enum-fsm <span className="muted">playground</span>
      </h1>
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
      <Button
        title="Save the chart as JSON"
        disabled={!workspace.scenario.charts}
        onClick={() => {
          download(sheet);
        }}
      >
        Download
      </Button>
      <Button title="Go back to the original chart and layout" onClick={reset}>
        Reset
      </Button>
    </header>
  );
}

export function Notice(): ReactNode {
  const { notice } = useNotice();
  return (
    notice && (
      <div
        className={`notice ${notice.kind}`}
        role={notice.kind === 'warning' ? 'alert' : 'status'}
      >
        <p>{notice.text}</p>
        <Button onClick={dismiss}>Close</Button>
      </div>
    )
  );
}
