import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { LogEntry } from '../run/log';
import { TICKS_PER_SECOND } from '../run/runner';
import { useLive } from '../work/context';

const SHOWN = 60;

function changeInWords({ kind, path, from, to, event }: LogEntry): string {
  const where = path.map((state) => `${state} › `).join('');
  if (kind === 'unhandled') return `${String(event)} ignored`;
  if (kind === 'refused') return `${where}${to ?? ''} refused`;
  return where + (from === undefined || to === undefined ? String(to ?? from) : `${from} → ${to}`);
}

function causeInWords({ to, cause, label, event, reason }: LogEntry): string {
  if (reason !== undefined) return reason;
  if (to === undefined) return 'stop';
  return event === undefined ? (label ?? cause) : `on ${event}`;
}

export function TracePanel(): ReactNode {
  const entries = useLive(useShallow(({ log }) => log.slice(-SHOWN).reverse()));
  return (
    <section className="panel trace-panel" aria-label="Trace">
      <h2>Trace</h2>
      <ol>
        {!entries.length && <li className="empty">No change yet.</li>}
        {entries.map((entry) => (
          <li key={entry.index} className={entry.kind} title={causeInWords(entry)}>
            <span className="figure">{(entry.tick / TICKS_PER_SECOND).toFixed(2)}</span>
            <span>{changeInWords(entry)}</span>
            <span className="muted">{causeInWords(entry)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
