import { quote } from '../../seam/index.js';
import { Connection } from './connection.js';
import { addressOf, findHost, misuse } from './host.js';
import { Popup } from './popup.js';
import { Roster } from './roster.js';
import type { ConnectOptions, Connectable, Link } from './types.js';

/**
 * Opens the playground in a window, which shows the live diagram, trace and explanations of any of
 * these machines. No context or payload is sent. It works only in a browser.
 *
 * @example
 * const link = connect({ player, boss }, { url: 'http://localhost:5173' });
 */
export function connect(
  machines: Readonly<Record<string, Connectable>>,
  options: ConnectOptions,
): Link;
export function connect(machines: unknown, options?: Partial<ConnectOptions>): Link {
  const host = findHost();
  const { url, onStatus } = options ?? {};
  const address = addressOf(url, host);
  if (onStatus !== undefined && typeof onStatus !== 'function')
    throw misuse(`onStatus is ${quote(onStatus)}. Use a function.`);
  if (!machines || typeof machines !== 'object' || ('running' in machines && 'settled' in machines))
    throw misuse('the machines need names. Pass them as in connect({ player, boss }, { url }).');
  const roster = new Roster();
  for (const [name, machine] of Object.entries(machines)) roster.add(name, machine);

  const connection = new Connection(host, new Popup(host, address), roster, onStatus);
  connection.open();
  return {
    get status() {
      return connection.status;
    },
    add(name, machine) {
      if (connection.status === 'closed') return; // A game may well go on spawning.
      roster.add(name, machine);
      connection.feed?.follow();
    },
    remove(name) {
      roster.remove(name);
      connection.feed?.follow();
    },
    open: connection.open,
    close() {
      roster.members.clear();
      connection.close();
    },
  };
}
