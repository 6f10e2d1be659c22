import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { loadProblem } from '../../problem/index.ts';
import { load, polygonXml, shell, sumTests, warningsOf } from '../../problem/testing/packages.ts';
import { makeFolder, writeFiles } from '../../testing/files.ts';
import { openJudge } from '../index.ts';
import { hashProblem, plainFile, sourceFor } from './index.ts';
import { plainChunks } from './plain-file.ts';

const judge = await openJudge({ jobs: 2 });
afterAll(() => judge.close());

const prepare = async (files, options) => judge.prepare(await load(files), options);
const read = (file) => readFileSync(file, 'utf8');

describe('a test file', () => {
  const plainOf = (content) => plainFile(path.join(makeFolder({ file: content }), 'file'));
  const long = '12 é\n'.repeat(300_000);

  test.each([
    ['CRLF', '1 é\r\n2\r\n', '1 é\n2\n'],
    ['CR', '1 é\r2\r', '1 é\n2\n'],
    ['a mark', '\ufeff1 é\n', '1 é\n'],
    ['UTF-16', Buffer.from('\ufeff1 é\r\n', 'utf16le'), '1 é\n'],
    ['UTF-16BE with no mark', Buffer.from('1 2\n', 'utf16le').swap16(), '1 2\n'],
    ['one late CRLF', `${long}x\r\n`, `${long}x\n`],
  ])('with %s is copied plain', (_, content, plain) => {
    expect(read(plainOf(content)) === plain).toBe(true);
  });

  test('is used in place when it is plain, or no text', () => {
    for (const content of ['', '1\n', long, Buffer.from([1, 0, 0, 13, 10])]) expect(plainOf(content)).toMatch(/file$/);
  });

  test('comes out the same wherever its chunks end', () => {
    const lines = fc.array(fc.tuple(fc.constantFrom('', 'a', '1 2'), fc.constantFrom('\n', '\r\n')));
    fc.assert(
      fc.property(lines, fc.nat(20), (parts, cut) => {
        const bytes = Buffer.from(`x\n${parts.flat().join('')}`);
        const chunks = [...plainChunks(() => [bytes.subarray(0, cut + 2), bytes.subarray(cut + 2)])];
        expect(Buffer.concat(chunks).toString()).toBe(bytes.toString().replaceAll('\r', ''));
      }),
    );
  });
});

test('the stack follows the memory limit unless it is stated', async () => {
  const stackOf = async (yaml) =>
    (await prepare({ 'grader.yaml': yaml, ...sumTests(['1']) }, { limits: { memoryKiB: 4096 } })).limits.stackKiB;
  expect([await stackOf('limits: { memory: 1GB }'), await stackOf('limits: { stack: 1MB }')]).toEqual([4096, 1024]);
});

test('tests and answers are generated once, and again when their program changes', async () => {
  const folder = makeFolder({
    'grader.yaml': 'generator: gen.sh\nmodel: sum.sh\ngenerate: [{ name: g, args: 7, count: 2 }]',
    'gen.sh': '#!/bin/sh\nprintf "%s %s\\r\\n$$" "$1" "$2"',
    'sum.sh': shell(),
    'tests/1.in': '1 1\n',
  });
  const again = async () => judge.prepare(await loadProblem(folder));
  const first = await again();
  const inputs = first.tests.map((each) => read(each.inputPath));
  expect(first.tests.map((each) => read(each.answerPath))).toEqual(['2\n', '8\n', '9\n']);
  expect((await again()).tests.map((each) => read(each.inputPath))).toEqual(inputs);
  writeFiles(folder, { 'sum.sh': shell('echo $((a * b))') });
  expect((await again()).tests.map((each) => read(each.answerPath))).toEqual(['1\n', '7\n', '14\n']);
  writeFiles(folder, { 'sum.sh': shell('echo half; exit 1') });
  await expect(again()).rejects.toThrow(/sum.sh: the model solution fails on test/);
});

test("a problem's hash follows its contents, not its place", async () => {
  const base = { 'grader.yaml': 'include: lib.h', 'lib.h': '', ...sumTests(['1']) };
  const hashOf = async (changes) => hashProblem(await prepare({ ...base, ...changes }));
  const hash = await hashOf({});
  expect(await hashOf({ '1.in': '1 10\r\n', 'statement.md': 'new', 'grader.yaml': 'include: lib.h\ntitle: x' })).toBe(
    hash,
  );
  const settings = ['limits: { time: 2s }', 'checker: lines', 'points: 5', 'flags: { c: -g }', 'io: { input: x }'];
  const changes = [
    { '1.in': '' },
    { '1.ans': '' },
    { 'lib.h': '//' },
    ...settings.map((line) => ({ 'grader.yaml': `include: lib.h\n${line}` })),
  ];
  expect(new Set([hash, ...(await Promise.all(changes.map(hashOf)))]).size).toBe(changes.length + 1);
});

test('an inferred time limit is measured once', async () => {
  const files = {
    'problem.yaml': 'limits: { time_multiplier: 1000, time_resolution: 0.001 }',
    'submissions/accepted/sum.sh': shell('i=0; while [ $i -lt 200000 ]; do i=$((i + 1)); done; echo $((a + b))'),
    'submissions/accepted/other.kt': '',
    ...sumTests(['data/secret/1']),
  };
  const first = await prepare(files);
  expect(warningsOf(first)).toMatch(/states no time limit: using .* from accepted\/sum.sh/);
  expect((await prepare(files)).limits.timeMs).toBe(first.limits.timeMs);
  const allowed = await prepare({ ...files, 'grader.yaml': 'allowances: { script: { time: 60s } }' });
  expect(allowed.limits.timeMs).toBeGreaterThan(1);
  expect(await prepare(files, { limits: { timeMs: 123 } })).toMatchObject({ limits: { timeMs: 123 }, warnings: [] });
  const { 'submissions/accepted/sum.sh': _, ...untimed } = files;
  expect((await prepare(untimed)).limits.timeMs).toBe(10_000);
});

test('Python goes to PyPy only where the problem says so', () => {
  const folder = makeFolder({ 'a.py': '', 'b.py': 'import numpy', 'c.cpp': '' });
  const languageOf = (python, name, language) =>
    sourceFor({ python }, { path: path.join(folder, name), language }).language;
  expect([languageOf('pypy', 'a.py'), languageOf('pypy', 'a.py', 'python')]).toEqual(['pypy', 'python']);
  for (const language of [languageOf('cpython', 'a.py'), languageOf('pypy', 'b.py'), languageOf('pypy', 'c.cpp')]) {
    expect(language).toBeUndefined();
  }
});

test.each([
  [[20, 30, 50], { points: 100, testPoints: [20, 30, 50] }, /^$/],
  [[33, 33, 33], { points: 99, testPoints: [33, 33, 33] }, /^$/],
  [[10, 10], { points: 100, testPoints: 50 }, /"points: 20"/],
])('infoarena tests whose answers earn %j', async (paid, scoring, warning) => {
  const tests = paid.flatMap((points, index) =>
    ['in', 'ok'].map((end) => [`grader_test${index}.${end}`, `${points}\n`]),
  );
  const problem = await prepare({ ...Object.fromEntries(tests), 'grader_eval.sh': '#!/bin/sh\ncat "sum.out"' });
  expect(problem.scoring).toMatchObject(scoring);
  expect(warningsOf(problem)).toMatch(warning);
});

test("a package's own solution keeps its streams when grader.yaml names files", async () => {
  const assets = '<solutions><solution tag="main"><source path="main.sh"/></solution></solutions>';
  const problem = await prepare({
    'problem.xml': polygonXml({ assets }),
    'tests/01': '4 5\n',
    'main.sh': shell(),
    'grader.yaml': 'io: { input: a.in, output: a.out }',
  });
  expect([problem.io.output, read(problem.tests[0].answerPath)]).toEqual(['a.out', '9\n']);
});

test.each([
  ['match input().split():\n    case [a, b]: pass\n', undefined],
  ['from itertools import chain, pairwise\n', undefined],
  ['print(n.bit_count())\n', undefined],
  ['at = bisect_left(range(9), 4, key=cost)\n', undefined],
  ['def find(x: int) -> list[int] | None: pass\n', undefined],
  ['match = [-1] * n\nfor match in matches:\n    case = 1\n', 'pypy'],
])('a PyPy that is too old for %j leaves it to CPython', (code, language) => {
  const source = { path: path.join(makeFolder({ 'a.py': code }), 'a.py') };
  expect(sourceFor({ python: 'pypy-before-3.10' }, source).language).toBe(language);
  expect(sourceFor({ python: 'pypy' }, source).language).toBe('pypy');
});
