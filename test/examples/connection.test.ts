// Real sockets and timers. The tests wait for what must happen, and assert order, never times.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { reached } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { send } from 'enum-fsm/rules';
import { realtime } from 'enum-fsm/timing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createClient, State } from '../../examples/connection/client.js';
import { playConnection } from '../../examples/connection/session.js';

const PATIENCE = 30_000;
vi.setConfig({ testTimeout: 2 * PATIENCE });

const sockets = () => process.getActiveResourcesInfo().filter((kind) => kind.startsWith('TCP'));
const noSocketIsLeft = () => expect.poll(sockets, { timeout: PATIENCE }).toEqual([]);

/** A running client, and a server that does only what `onCall` does. */
async function connected(onCall = () => {}) {
  const server = createServer((socket) => onCall(socket.on('error', () => {}).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const log = vi.fn();
  const client = createClient({ host: '127.0.0.1', port: server.address().port }, log);
  onTestFinished(realtime(client));
  return { server, client, log };
}

it('times out, frees the late socket, reconnects, and leaves no socket', async () => {
  const lines = [];
  let mostSockets = 0;

  await playConnection((line) => {
    lines.push(line);
    mostSockets = Math.max(mostSockets, sockets().length);
  });

  const story = lines.join('\n');
  expect(story).toMatch(/Waiting +timeout.*retry.*frees a socket that came too late/s);
  expect(story).toMatch(/Open +done.*answers a ping.*drops.*Open → Waiting.*Open +done.*Closed/s);
  expect(mostSockets).toBeGreaterThanOrEqual(3);
  await noSocketIsLeft();
});

it('backs off for longer after each failure', async () => {
  const { server, client } = await connected((socket) => socket.end());
  const { entries } = trace(client);
  const retries = () => entries.filter(({ label }) => label === 'retry');

  await expect.poll(() => retries().length, { timeout: PATIENCE }).toBeGreaterThanOrEqual(3);
  send(client, 'close');
  server.close();

  // A busy machine only makes a wait longer.
  const waits = retries().map((it) => it.time - entries[entries.indexOf(it) - 1].time);
  for (const [index, least] of [0.09, 0.19, 0.39].entries())
    expect(waits[index]).toBeGreaterThan(least);
  expect(entries.map(({ reason }) => reason)).toContain('the server hung up');
  await noSocketIsLeft();
});

it('leaves a server that no longer answers its pings', async () => {
  const { server, client } = await connected((socket) => socket.write('hello\n'));
  const { data: socket } = await reached(client, State.Open);
  const { entries } = trace(client);

  await reached(client, State.Waiting);

  expect(entries[0].event).toBe('silent');
  expect(socket.destroyed).toBe(true);
  send(client, 'close');
  server.close();
  await noSocketIsLeft();
});

it('frees a socket that is greeted after the client has closed', async () => {
  const { server, client, log } = await connected();
  const [call] = await once(server, 'connection');

  send(client, 'close');
  call.write('hello\n');
  server.close();

  await noSocketIsLeft();
  expect(log).toHaveBeenCalledWith('frees a socket that came too late');
  expect(client.state).toBe(State.Closed);
});

it('ends by itself on the command line, on the built library', () => {
  const args = ['--import', 'tsx', 'examples/main.ts', 'connection'];

  const output = execFileSync(process.execPath, args, { encoding: 'utf8', timeout: PATIENCE });

  expect(output).toMatch(/→ Closed +on close\n.*has no connection left\n$/s);
});
