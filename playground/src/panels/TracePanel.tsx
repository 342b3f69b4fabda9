import type { ReactNode } from 'react';
import { TICKS_PER_SECOND, type LogEntry } from '../run/story';

const SHOWN = 60;

function changeInWords({ kind, path, from, to, event }: LogEntry): string {
  const where = path.map((state) => `${state} › `).join('');
  if (kind === 'unhandled') return `${String(event)} not taken`;
  if (kind === 'handled') return `${String(event)} taken`;
  if (kind === 'refused') return `${where}${to ?? ''} refused`;
  return where + (from === undefined || to === undefined ? String(to ?? from) : `${from} → ${to}`);
}

/** A sub-machine ends whenever its state is left, which that change says already. */
function isWorthTelling({ kind, path, to }: LogEntry): boolean {
  return kind !== 'change' || to !== undefined || !path.length;
}

export function TracePanel({ log }: { log: readonly LogEntry[] }): ReactNode {
  const entries = log.filter(isWorthTelling).slice(-SHOWN).reverse();
  return (
    <section className="panel trace-panel" aria-label="Trace">
      <h2>Trace</h2>
      <ol tabIndex={0}>
        {!entries.length && <li className="empty">No change yet.</li>}
        {entries.map((entry) => (
          <li key={entry.index} className={entry.kind}>
            <span className="figure">{(entry.tick / TICKS_PER_SECOND).toFixed(2)} s</span>
            <p>
              <span>{changeInWords(entry)}</span> <span className="muted">{entry.why}</span>
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
