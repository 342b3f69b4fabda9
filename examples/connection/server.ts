import { createServer, type Server, type Socket } from 'node:net';

const DROP_AT_PING = 3;
const ENOUGH_PINGS = 5;

/**
 * A server on a bad day. It greets the first call only when the second comes, hangs up on that one,
 * and later drops a good connection. It emits `enough` once it has nothing more to show.
 */
export function createFlakyServer(log: (text: string) => void): Server {
  let calls = 0;
  let pings = 0;
  let kept: Socket | undefined;

  function answerPing(socket: Socket): void {
    if (++pings === DROP_AT_PING) {
      log('drops the connection');
      socket.destroy();
      return;
    }
    log('answers a ping');
    socket.write('pong\n');
    if (pings === ENOUGH_PINGS) server.emit('enough');
  }

  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy()); // A client may go at any time.
    socket.on('data', () => {
      answerPing(socket);
    });
    calls++;
    if (calls === 1) {
      log('keeps the call waiting');
      kept = socket;
    } else if (calls === 2) {
      log('greets the first call, and hangs up on the second');
      kept?.write('hello\n');
      socket.end();
    } else {
      socket.write('hello\n');
    }
  });
  return server;
}
