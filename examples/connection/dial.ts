import { connect, type Socket } from 'node:net';

export interface Address {
  readonly host: string;
  readonly port: number;
}

const GIVE_UP_MS = 10_000;

/**
 * Resolves with a socket once the server has greeted it. Like many drivers, it cannot be cancelled,
 * and only has a long time limit of its own. Where a call does take a signal, hand it the task's.
 */
export function dial(address: Address): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const socket = connect({ ...address, timeout: GIVE_UP_MS });
    socket.on('timeout', () => socket.destroy(new Error('no greeting')));
    // This listener stays, so a later error only closes the socket, and does not end the process.
    socket.on('error', reject);
    socket.once('close', () => {
      reject(new Error('the server hung up'));
    });
    socket.once('data', () => {
      resolve(socket.setTimeout(0));
    });
  });
}
