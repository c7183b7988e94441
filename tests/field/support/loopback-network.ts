import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { programOnPath, run, Unavailable } from '../../support/installs';
import type { Defer } from '../../support/paths';

const UNSHARE = ['--map-root-user', '--net'];

/** Keeps the namespace alive, and sends its parent a listening socket for each port that is asked for. */
const KEEPER = `
require('node:child_process').execFileSync('ip', ['link', 'set', 'lo', 'up']);
process.on('message', (port) => {
  const socket = require('node:net').createServer();
  socket.listen(port, '127.0.0.1', () => process.send('listening', socket, () => socket.close()));
});
process.send('ready');`;

/** A network namespace that has only loopback, so that a program in it can reach nothing but the test. */
export async function loopbackNetwork(defer: Defer) {
  const [unshare, nsenter] = ['unshare', 'nsenter', 'ip'].map((name) =>
    programOnPath([name], 'A network namespace needs Linux, with util-linux and iproute2.'),
  );
  const trial = await run([unshare, ...UNSHARE, 'ip', 'link', 'set', 'lo', 'up']);
  if (trial.code !== 0)
    throw new Unavailable(`This user cannot make a network namespace: ${trial.stderr.trim()}`);

  const keeper = spawn(unshare, [...UNSHARE, process.execPath, '-e', KEEPER], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  defer(() => keeper.kill());
  await once(keeper, 'message');

  return {
    /** A command that runs the words after it in the namespace. */
    launcher: [nsenter, `--target=${keeper.pid}`, '--user', '--net', '--preserve-credentials'],

    /** Answers HTTP requests in this process, on a port of the namespace. Resolves with the origin. */
    async serve(handler: RequestListener, port = 0) {
      keeper.send(port);
      const [, socket] = await once(keeper, 'message');
      const origin = `http://127.0.0.1:${socket.address().port}`;
      const server = createServer(handler).listen(socket);
      defer(() => server.close().closeAllConnections());
      return origin;
    },
  };
}
