import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startGrader } from '../../testing/background.ts';
import { grader, graderJson } from '../../testing/cli.ts';
import { makeFolder, writeFiles } from '../../testing/files.ts';

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');
const problemNamed = (name) =>
  JSON.stringify({ name, timeLimit: 2000, memoryLimit: 256, tests: [{ input: '1 2\n', output: '3\n' }] });

async function listen() {
  const cwd = makeFolder();
  const listener = startGrader(['listen', '--port', '0'], { cwd });
  const [, port] = await listener.says(/localhost:(\d+)\./);
  const post = (body, { host = '127.0.0.1', method = 'POST', ...headers } = {}) =>
    new Promise((resolve, reject) => {
      const options = { host, port, method, headers: { 'content-type': 'application/json', ...headers } };
      request(options, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(body);
    });
  return { cwd, listener, port, post };
}

test('a problem from the extension can be judged at once', async () => {
  const { cwd, listener, post } = await listen();
  expect(await post(problemNamed('A'), { origin: 'chrome-extension://abcdefgh' })).toBe(200);
  expect(await post(problemNamed('B'), { origin: 'moz-extension://0a1b-2c3d', Host: 'localhost:1' })).toBe(200);
  expect(await post(problemNamed('C\u001b[2J'), { host: hasIpv6 ? '::1' : '127.0.0.1' })).toBe(200);
  const { exitCode, stdout, stderr } = await listener.kill('SIGINT');
  expect({ exitCode, stdout }).toEqual({ exitCode: 130, stdout: 'a\nb\nc-2j' });
  expect(stderr).toContain('A: 1 sample, 2 s, 256 MB');
  expect(stderr).not.toContain('\u001b');

  writeFiles(cwd, { 'a/sol.js': 'console.log(3)' });
  const { json } = await graderJson(['run', 'sol.js'], { cwd: path.join(cwd, 'a') });
  expect(json.results).toMatchObject([{ verdict: 'AC', score: 100 }]);
});

test('web pages and bad bodies are refused, and listening goes on', async () => {
  const { cwd, listener, post } = await listen();
  const good = problemNamed('A');
  const huge = JSON.stringify({ name: 'A', tests: [{ input: 'x'.repeat(17 << 20), output: '' }] });
  const refusals = [
    [403, good, { origin: 'https://page.example' }],
    [403, good, { origin: 'http://localhost:8080' }],
    [403, good, { origin: 'null' }],
    [403, good, { Host: 'rebound.example' }],
    [403, good, { Host: 'localhost.rebound.example' }],
    [403, undefined, { method: 'OPTIONS', origin: 'https://page.example' }],
    [405, undefined, { method: 'GET' }],
    [415, good, { 'content-type': 'text/plain' }],
    [413, huge],
    [413, huge, { 'transfer-encoding': 'chunked' }],
    [413, JSON.stringify({ name: 'A', tests: Array(1001).fill({ input: '', output: '' }) })],
    ...['', '{', 'null', '[]', '{"name":1,"tests":[]}', '{"name":"A","tests":[{"input":1}]}'].map((body) => [
      400,
      body,
    ]),
  ];
  for (const [status, body, options] of refusals)
    expect(await post(body, options), JSON.stringify(options)).toBe(status);
  expect(readdirSync(cwd)).toEqual([]);
  await listener.says(/comes from a web page \(https:\/\/page.example\)/);
  expect(await post(good)).toBe(200);
});

test('a busy port and a file for a folder are bad input', async () => {
  const { port } = await listen();
  const cwd = makeFolder({ taken: '' });
  expect(await grader(['listen', '--port', port], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/another program is listening.*--port/s),
  });
  expect(await grader(['listen', 'taken', '--port', '0'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('taken: is a file, not a folder'),
  });
});
