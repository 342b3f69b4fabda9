import type { ReactNode } from 'react';
import type { Excerpt } from '../scenarios/excerpt';

function highlighted(line: string): ReactNode {
  return line.split(/('[^']*')/).map((part, index) => (
    <span key={index} className={index % 2 ? 'string' : undefined}>
      {part}
    </span>
  ));
}

/** The few lines of an example that are behind what is moving. */
export function Code({ file, text }: Excerpt): ReactNode {
  return (
    <section className="panel code-panel" aria-label="Code">
      <h2>
        The code <span className="muted">{file}</span>
      </h2>
      <pre tabIndex={0}>
        {text.split('\n').map((line, index) => (
          <span key={index}>{highlighted(line)}</span>
        ))}
      </pre>
    </section>
  );
}
