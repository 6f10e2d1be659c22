import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { until } from '../../testing/background.ts';
import { makeFolder } from '../../testing/files.ts';

/** A real server on loopback until the test ends. `argsFor(port)` adds to its settings. */
export async function startRedis(argsFor = () => []) {
  const port = await freePort();
  const folder = makeFolder();
  let server = null;
  const start = async () => {
    let log = '';
    const args = ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--dir', folder, ...argsFor(port)];
    const started = execa('redis-server', args, { reject: false });
    server = started;
    started.stdout.on('data', (chunk) => (log += chunk));
    await until(() => {
      if (started.exitCode !== null) throw new Error(`redis-server did not start:\n${log}`);
      return /ready to accept/i.test(log);
    });
  };
  const kill = async (signal = 'SIGKILL') => {
    server.kill(signal);
    if (signal === 'SIGKILL') await server;
  };
  const client = new Redis({ host: '127.0.0.1', port, lazyConnect: true, maxRetriesPerRequest: null });
  client.on('error', () => {});
  onTestFinished(() => {
    client.disconnect();
    return kill();
  });
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, client, start, kill };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
