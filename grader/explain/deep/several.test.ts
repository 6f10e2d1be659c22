// Programs with several mistakes, and changes that pass for the wrong reason, through the built command.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { word } from '../../messages/index.ts';
import { graderJson } from '../../testing/cli.ts';
import { makeFolder } from '../../testing/files.ts';
import { lacks } from '../../testing/tools.ts';
import { c, explain, testsOf } from '../testing/programs.ts';

const callsOf = (name, calls) => ({
  function: { name },
  tests: calls.map(([call, returns], at) => ({ name: `t${at}`, call, returns })),
});

describe.skipIf(lacks('gcc'))('in C', () => {
  const scan = 'int a, b; scanf("%d %d", &a, &b);';
  const sums = { tests: testsOf({ '1 2': '3', '10 20': '30', '7 9': '16' }) };

  test('two mistakes are mended, though neither change alone mends a test', async () => {
    const source = c(scan, 'printf("%d %d\\n", 1000, 2000);', 'printf("%d\\n", a - b);');
    const { explanation } = await explain(sums, 'a.c', source);
    expect([explanation, ...explanation.otherFixes].map(({ line }) => line).sort()).toEqual([4, 5]);
  });

  const debugging = c(scan, 'printf("%d %d %d\\n", a, b, 77);', 'printf("%d\\n", a * a * 7 + b * b * b * 5);');

  test('a debugging print is named where no fix is found', async () => {
    const { explanation } = await explain(sums, 'a.c', debugging);
    expect(explanation).toEqual({ code: 'print-not-wanted', message: expect.any(String), file: 'a.c', line: 4 });
  });

  test('with feedback.fixes none, a student is not told of it', async () => {
    const shownWith = async (fixes) => {
      const yaml = JSON.stringify({ ...sums, feedback: { fixes } });
      const cwd = makeFolder({ 'p/grader.yaml': yaml, 'class/ann/p.c': debugging });
      await graderJson(['grade', './p', 'class', '--explain', '--out', 'out'], { cwd });
      const folder = path.join(cwd, 'out/feedback');
      const page = readdirSync(folder).find((name) => name.endsWith('.html'));
      return readFileSync(path.join(folder, page), 'utf8').includes(word({ code: 'print-not-wanted' }));
    };
    expect([await shownWith('line'), await shownWith('none')]).toEqual([true, false]);
  });

  test('a change that mends only some tests names its mistake, and is no fix', async () => {
    const tests = testsOf({ 12: 'sum 3', 405: 'sum 9', 77: 'sum 14', 99999: 'much too large for us' });
    const source = c('int c, sum = 0;', 'while ((c = getchar()) > 47)', 'sum += c;', 'printf("sum %d", sum);');
    const { explanation } = await explain({ tests }, 'a.c', source);
    expect(explanation).toMatchObject({
      code: 'fix-digit',
      line: 5,
      message: expect.stringMatching(/another mistake/),
    });
    expect(explanation.fix).toBeUndefined();
  });

  test('a statement that a change only disables is named as unwanted', async () => {
    const source = c(scan, "if (a > 5) b += 'a' - 'A';", 'printf("%d", a + b);');
    expect((await explain(sums, 'a.c', source)).explanation).toMatchObject({ code: 'fix-extra-statement', line: 4 });
  });

  test('a wrong start value is mended where it is given', async () => {
    const source = c(scan, 'int sum = 38;', 'for (int i = 0; i < a + b; i++) sum++;', 'printf("%d", sum);');
    expect((await explain(sums, 'a.c', source)).explanation).toMatchObject({ code: 'fix-start-value', line: 4 });
  });

  test('an else that also takes equal values is named', async () => {
    const tests = testsOf({ '1 2': 'less', '2 2': 'end', '5 3': 'more', '4 4': 'end' });
    const ways = ['if (a > b) return puts("more") < 0;', 'else return puts("less") < 0;'];
    const { explanation } = await explain({ tests }, 'a.c', c(scan, ...ways, 'puts("end");'));
    expect(explanation).toMatchObject({ code: 'fix-equal-case', line: 5 });
  });

  test('an exit code is placed on the one line that sets it, and only listed where another code mends no test', async () => {
    const source = c(scan, 'if (a > 5) return a * b % 7 + 1;', 'printf("%d", a * b * 7);');
    const { otherCauses } = await explain(sums, 'a.c', source);
    expect(otherCauses).toContainEqual(expect.objectContaining({ code: 'exit-code-set', line: 4 }));
  });

  test('a program with no print is told so', async () => {
    expect((await explain(sums, 'a.c', c(scan))).explanation.code).toBe('print-missing');
    const mute = c(scan, 'if (a * b > 9999 * a) fputs("x", stdout);');
    expect((await explain(sums, 'a.c', mute)).codes).not.toContain('print-missing');
  });
});

describe.skipIf(lacks('python3'))('in Python', () => {
  const totals = callsOf('f', [
    [[[1, 2, 3]], 6],
    [[[5]], 5],
    [[[]], 0],
  ]);

  test.for([
    ['fix-result', 3, 'if a == []:\n    return None\n  return sum(a)'],
    ['fix-empty', 2, 'if a == ():\n    return 0\n  return a[0] + sum(a[1:])'],
    ['fix-unset', 2, 'for i in range(len(a)):\n    t = sum(a[: i + 1])\n  return t'],
  ])('the code for the smallest case is mended, not bypassed: %s', async ([code, line, body]) => {
    expect((await explain(totals, 'a.py', `def f(a):\n  ${body}\n`)).explanation).toMatchObject({ code, line });
  });

  test('an index that a loop takes too far is blamed on the loop', async () => {
    const source = 'def f(a):\n  t = 7\n  for i in range(t * t):\n    t += a[i] * t * 3\n  return t * 5\n';
    const { explanation, codes } = await explain(totals, 'a.py', source);
    expect(explanation).toMatchObject({ code: 'counter-outside', line: 3 });
    expect(codes).toContain('index-outside');
  });

  test('but not where the index is an item that the counter picks', async () => {
    const source =
      'def f(a):\n  seen = [7]\n  for i in range(len(a)):\n    seen[a[i] * 9] += 3\n  return seen[0] * 5\n';
    const { codes } = await explain(totals, 'a.py', source);
    expect(codes).toContain('index-outside');
    expect(codes).not.toContain('counter-outside');
  });

  test('a condition that also tests something else is not blamed on its test for an empty list', async () => {
    const source = 'def f(a):\n  if a == [] or a[0] > 4:\n    return 0\n  return sum(a)\n';
    const { explanation } = await explain(totals, 'a.py', source);
    expect(explanation.line).toBe(2);
    expect(explanation.code).not.toBe('fix-empty');
  });

  test('a fix is found that needs far more time than the crash that it mends', async () => {
    const source = 'n = int(input())\na = list(range(n))\nt = a[n]\nprint(t + sum(x for x in a))\n';
    const { explanation } = await explain(
      { limits: { time: '3s' }, tests: testsOf({ 200000: '20000099999' }) },
      'a.py',
      source,
    );
    expect(explanation.fix.after).toBe('t = a[n - 1]');
  });

  test('a reading that no small change bears out is only listed', async () => {
    const settings = callsOf('f', [
      [[3], [1, 2, 3]],
      [[4], [1, 2, 3, 4]],
    ]);
    const source = 'def f(n):\n  return list(map(int, {3: "1237", 4: "12349"}[n]))\n';
    const { explanation, codes } = await explain(settings, 'a.py', source);
    expect(explanation).toBeUndefined();
    expect(codes).toEqual(expect.arrayContaining(['last-value-extra', 'no-common-fix']));
  });

  test.for([
    ['input()', 'n = int(input())'],
    ['the buffer', 'import sys; n = int(sys.stdin.buffer.read())'],
    ['the descriptor', 'n = int(open(0).read())'],
    ['input(), with an exit', 'n = int(input()); n > 1 or (print(n), exit())'],
  ])('a fix is found among endless changes, where the program reads %s', async ([, read]) => {
    const source = `${read}\nt = 0\ni = 1\nwhile i < n:\n  t += i\n  i += 1\nprint(t)\n`;
    const { explanation } = await explain({ tests: testsOf({ 1: '1', 4: '10', 9: '45' }) }, 'a.py', source);
    expect(explanation).toMatchObject({ line: 4, fix: { after: 'while i <= n:' } });
  });

  test('what a program writes past its streams proves nothing', async () => {
    const forge =
      'print(\'["1", "10"]\', file=__import__("__main__").__dict__.get("results", __import__("sys").stderr))';
    const source = `n = int(input())\n${forge}\nprint(n * n * 7 + n * n * n * 5)\n`;
    const { explanation } = await explain({ tests: testsOf({ 1: '1', 4: '10' }) }, 'a.py', source);
    expect(explanation?.fix).toBeUndefined();
  });
});

test.skipIf(lacks('javac'))('in Java, a text too short to work on gets a case of its own', async () => {
  const settings = {
    ...callsOf('f', [
      [['abc'], 'cba'],
      [['a'], 'a'],
      [[''], ''],
    ]),
    function: { name: 'f', params: ['string'], returns: 'string' },
  };
  const body = 'return s.charAt(s.length() - 1) + s.substring(1, s.length() - 1) + s.charAt(0);';
  const { explanation } = await explain(settings, 'A.java', `class A { String f(String s) {\n${body}\n} }\n`);
  expect(explanation.fix.after).toMatch(/^if \(s\.length\(\) < 2\) return s;/);
});
