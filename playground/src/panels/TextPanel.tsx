import { useEffect, useRef, type ReactNode } from 'react';
import { addressOf, itemPath, parsePath } from '../chart/path';
import { useSheet, useSheetState } from '../work/context';
import { mountEditor } from './text-editor';

const MOST_LISTED = 50;

export function TextPanel(): ReactNode {
  const sheet = useSheet();
  const problems = useSheetState((state) => state.problems);
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? mountEditor(host.current, sheet) : undefined), [sheet]);
  return (
    <section className="panel text-panel" aria-label="Text">
      <h2>
        {sheet.name}.json
        <span className="verdict" data-good={!problems.length}>
          {problems.length ? 'The last good chart is running' : 'Running'}
        </span>
      </h2>
      <div className="editor" ref={host} />
      {problems.length > 0 && (
        <ul className="problems" aria-label="Problems">
          {problems.slice(0, MOST_LISTED).map(({ line, path = '', message }, index) => (
            <li key={index}>
              <button
                type="button"
                onClick={() => {
                  sheet.select(itemPath(addressOf(parsePath(path))));
                }}
              >
                {line !== undefined && <b>Line {line}: </b>}
                {message}
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
