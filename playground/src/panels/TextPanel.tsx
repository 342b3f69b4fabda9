import { openSearchPanel } from '@codemirror/search';
import type { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import { addressOf, itemPath } from '../chart/path';
import { canRun, type Problem } from '../chart/problems';
import { Button } from '../controls/Button';
import { useSheet, useSheetState } from '../work/editing';
import { fileNameOf } from '../work/version';
import { goToLine, mountEditor } from './text-editor';

const MOST_LISTED = 50;

export function TextPanel(): ReactNode {
  const sheet = useSheet();
  const { problems, isEditable, version } = useSheetState((state) => state);
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  useEffect(() => {
    if (!host.current) return;
    const { view, unmount } = mountEditor(host.current, sheet);
    editor.current = view;
    return unmount;
  }, [sheet]);

  const leadTo = ({ line = 1, path }: Problem): void => {
    if (isEditable) sheet.seek(itemPath(addressOf(path)));
    if (editor.current) goToLine(editor.current, line);
  };
  return (
    <section
      className="panel text-panel"
      aria-label="Text"
      onBlur={({ currentTarget, relatedTarget }) => {
        // A look at another window finishes nothing.
        if (document.hasFocus() && !currentTarget.contains(relatedTarget)) sheet.finish();
      }}
    >
      <h2>
        {fileNameOf({ name: sheet.name, version })}
        <Button title="Ctrl+F" onClick={() => editor.current && openSearchPanel(editor.current)}>
          Find
        </Button>
      </h2>
      <div className="editor" ref={host} />
      {problems.length > 0 && (
        <ul className="problems" aria-label="Problems">
          {problems.slice(0, MOST_LISTED).map((problem, index) => (
            <li key={index} data-doubt={problem.isDoubt}>
              <button
                type="button"
                onClick={() => {
                  leadTo(problem);
                }}
              >
                {problem.line !== undefined && <b>Line {problem.line}: </b>}
                {problem.message}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Verdict />
    </section>
  );
}

/** Says whether the text is what runs, and offers the way to make it so. */
function Verdict(): ReactNode {
  const sheet = useSheet();
  const state = useSheetState((it) => it);
  const { text, running, pins, file, trusted } = state.version;
  const { delivery } = state;
  const isApplied = text === running;
  if (isApplied && delivery === 'awaited') return <p className="verdict">Waiting for the game…</p>;
  if (isApplied && delivery === 'unreachable') return <p className="verdict">Out of reach</p>;
  if (isApplied) return <p className="verdict good">Running</p>;

  const apply = (): void => {
    sheet.apply();
  };
  if (canRun(state))
    return (
      <p className="verdict">
        Not applied yet
        <Button title="Ctrl+Enter" onClick={apply}>
          Apply
        </Button>
      </p>
    );
  return (
    <p className="verdict">
      {delivery === 'unreachable' ? 'Out of reach' : 'The last good chart is running'}
      <span className="spacer" />
      {delivery === 'refused' && (
        <Button title="Ctrl+Enter" onClick={apply}>
          Send again
        </Button>
      )}
      <Button
        title="Go back to the last good chart. This text is kept under Earlier charts"
        onClick={() => {
          sheet.replace({ text: running, pins, file, trusted });
        }}
      >
        Return to it
      </Button>
    </p>
  );
}
