import { useLayoutEffect, useRef, type ReactNode } from 'react';

interface Props {
  /** Its first line is the one that decides. */
  text: string | undefined;
  placeholder: string;
  /** What `explain` says in a connected game, which has the times that the page lacks. */
  report?: string;
}

/** Give it the selection as its `key`: it grows to show its text, and shrinks only for a new one. */
export function Answer({ text, placeholder, report }: Props): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  // A box that followed every change of a running machine's answer would shake the diagram.
  useLayoutEffect(() => {
    const box = ref.current;
    if (box && !box.querySelector('details[open]'))
      box.style.setProperty('--tallest', `${box.offsetHeight}px`);
  }, [text]);
  const [verdict, ...details] = text?.split('\n') ?? [];
  return (
    <div ref={ref} className="answer" aria-label="Explanation" role="note" tabIndex={0}>
      <div className={text ? 'deciding' : 'muted'}>{verdict ?? placeholder}</div>
      {details.length > 0 && <div>{details.join('\n')}</div>}
      {report && (
        <details className="muted">
          <summary>The game’s own report, with its timers</summary>
          {report}
        </details>
      )}
    </div>
  );
}
