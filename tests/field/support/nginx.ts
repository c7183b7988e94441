import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { generate } from 'selfsigned';
import { isListening } from '@/proxy/http/local-endpoint';
import { unusedPort } from '../../support/http-servers';
import { condaEnvironment, Unavailable } from '../../support/installs';
import { projectWith } from '../../support/paths';
import { defer } from './field-test';

export async function installNginx() {
  if (process.platform === 'win32') throw new Unavailable('conda-forge has no nginx for Windows.');
  return join(await condaEnvironment('nginx', ['nginx=1.31.1']), 'sbin', 'nginx');
}

/** Runs a program until the test ends, and resolves once it listens at the loopback port. */
export async function listening([command, ...args]: string[], port: number, options = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'], ...options });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  let hasExited = false;
  const closed = once(child, 'close').then(() => (hasExited = true));
  defer(() => (child.kill('SIGKILL'), closed));
  while (!(await isListening(`http://127.0.0.1:${port}`))) {
    if (hasExited) throw new Error(`${command} exited before it listened:\n${log}`);
    await delay(50);
  }
  return { port, upstream: `http://127.0.0.1:${port}`, log: () => log };
}

/** Starts nginx on loopback. `server` and `http` are the directives of those blocks. */
export async function startNginx(nginx: string, server: string, { http = '', tls = false } = {}) {
  const port = await unusedPort();
  const pem =
    tls && (await generate([{ name: 'commonName', value: 'localhost' }], { algorithm: 'sha256' }));
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  // Started by root, it looks for the group "nobody", which Debian lacks.
  const user = process.getuid() === 0 && process.platform === 'linux' ? 'user root;' : '';
  const config = `
    ${user} daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${folders.map((name) => `${name}_temp_path ${name};`).join(' ')}
      ${http}
      server {
        listen 127.0.0.1:${port} ${tls ? 'ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem' : ''};
        ${server}
      }
    }`;
  const files = {
    'nginx.conf': config,
    ...(pem && { 'cert.pem': pem.cert, 'key.pem': pem.private }),
  };
  const folder = projectWith(files, defer);
  await listening([nginx, '-p', folder, '-c', join(folder, 'nginx.conf'), '-e', 'stderr'], port);
  const origin = `${tls ? 'https' : 'http'}://localhost:${port}`;
  return { port, origin, caFile: join(folder, 'cert.pem') };
}
