// Mistakes in signs, branches, calls and messages, through the built command.
import { describe, expect, test } from 'vitest';
import { lacks } from '../../testing/tools.ts';
import { c, explain, testsOf } from '../testing/programs.ts';

const scan = 'int a, b; scanf("%d %d", &a, &b);';
const withModel = (tests, source, ...model) =>
  explain({ model: 'model.c', tests: testsOf(tests) }, 'a.c', source, { 'p/model.c': c(...model) });

describe.skipIf(lacks('gcc'))('in C', () => {
  test('a minus sign too many', async () => {
    const tests = testsOf({ '1 2': '2', '3 4': '12', '5 7': '35' });
    const { explanation } = await explain({ tests }, 'a.c', c(scan, 'printf("%d", -(a * b));'));
    expect(explanation).toMatchObject({ line: 4, fix: { after: 'printf("%d", (a * b));' } });
  });

  test('a difference that is compared with its sign', async () => {
    const tests = testsOf({ '1 9': 'far', '9 1': 'far', '4 5': 'near', '5 4': 'near', '2 30': 'far' });
    const { explanation } = await explain({ tests }, 'a.c', c(scan, 'puts(a - b > 3 ? "far" : "near");'));
    expect(explanation).toMatchObject({ code: 'fix-distance', line: 4 });
  });

  test('an assignment that goes the wrong way', async () => {
    const source = c(`${scan} int t[1] = {0};`, 'int product = a * b;', 'product = t[0];', 'printf("%d", *t);');
    const { explanation } = await explain({ tests: testsOf({ '1 2': '2', '3 4': '12', '5 7': '35' }) }, 'a.c', source);
    expect(explanation).toMatchObject({ code: 'fix-assignment-reversed', line: 5 });
  });

  test("two branches that have each other's condition", async () => {
    const tests = testsOf({ '6 1': 'three', '9 1': 'three', '4 5': 'five', '1 10': 'five', '1 1': 'none' });
    const ways = ['if (b % 5 == 0) puts("three");', 'else if (a % 3 == 0) puts("five");', 'else puts("none");'];
    const { explanation } = await explain({ tests }, 'a.c', c(scan, ...ways));
    expect([explanation, ...explanation.otherFixes].map(({ line }) => line).sort()).toEqual([4, 5]);
  });

  test("a recursive call's result that is thrown away", async () => {
    const source = `int even(int n) {\nif (n == 0) return 1;\nif (n % 2) return 0;\neven(n / 10);\nreturn 1;\n}\n${c(scan, 'printf("%d", even(a));')}`;
    const tests = testsOf({ '248 0': '1', '218 0': '0', '7 0': '0', '1000 0': '0', '60 0': '1' });
    expect((await explain({ tests }, 'a.c', source)).explanation).toMatchObject({
      line: 4,
      fix: { after: 'return even(n / 10);' },
    });
  });

  test('the message of another case is no slip of wording', async () => {
    const tests = testsOf({
      '1 2': 'first is less',
      '5 3': 'first is more',
      '4 4': 'both equal',
      '2 9': 'first is less',
    });
    const ways = [
      'if (a < b) puts("first is more");',
      'else if (a > b) puts("first is more");',
      'else puts("both equal");',
    ];
    const third = 'if (a == 99) puts("first is less");';
    const { explanation } = await explain({ tests, feedback: 'full' }, 'a.c', c(scan, ...ways, third));
    expect(explanation).toMatchObject({ code: 'fix-message', line: 4 });
  });

  test('a message that the program lacks is listed at the print that runs in its place', async () => {
    const tests = { '6 3': 'divides evenly', '7 3': 'leaves a rest', '9 4': 'leaves a rest', '8 2': 'divides evenly' };
    const source = c(
      scan,
      'int r = a * a * 7 + b * b * b * 5, printed;',
      'printf("%d", r);',
      'printf("%d", a);',
      'printed = 1;',
    );
    const model = ['int v[2]; scanf("%d %d", v, v + 1);', 'char *s[] = {"leaves a rest", "divides evenly"};'];
    const { otherCauses } = await withModel(tests, source, ...model, 'return !puts(s[!(*v % v[1])]);');
    expect(otherCauses).toContainEqual(expect.objectContaining({ code: 'message-missing', line: 5 }));
  });

  test('a message that a macro holds is not missing', async () => {
    const source = `#define EVEN "even"\n#define ODD "odd"\n${c(scan, 'puts(a * 7 > b * b * 999 ? ODD : EVEN);')}`;
    const model = ['int v[1]; scanf("%d", v);', 'char *s[] = {"even", "odd"};', 'return !puts(s[*v & 1]);'];
    const { codes, explanation } = await withModel({ '1 2': 'odd', '2 2': 'even', '7 9': 'odd' }, source, ...model);
    expect([...codes, explanation?.code]).not.toContain('message-missing');
  });

  test('a missing label is a slip of wording', async () => {
    const tests = testsOf({ '1 2': 'Mean is 1.50', '4 6': 'Mean is 5.00' });
    const source = c(scan, 'printf("%.2f\\n", (a + b) / 2.0);');
    const { explanation } = await explain({ tests, feedback: 'full' }, 'a.c', source);
    expect(explanation).toMatchObject({ line: 4, fix: { after: expect.stringContaining('Mean is') } });
    expect(explanation.code).not.toBe('fix-message');
  });

  test('words that come from the input are no missing message', async () => {
    const source = c('char s[99]; scanf("%s", s);', 'printf("%d", s[0] * s[1] * 7);');
    const model = ['char w[99]; /* "red" */ scanf("%s", w);', 'if (!*w) puts("red blue");', 'puts(w);'];
    const { codes, explanation } = await withModel({ red: 'red', blue: 'blue' }, source, ...model);
    expect([...codes, explanation?.code]).not.toContain('message-missing');
  });

  test('a check that is taken from an accepted program is placed at the statement that it guards', async () => {
    const loop = (guard) => ['for (int i = a; i <= b; i++) {', 'printf("%d", i);', `${guard}printf(",");`, '}'];
    const tests = { '1 3': '1,2,3', '4 5': '4,5', '7 7': '7' };
    const { explanation } = await withModel(tests, c(scan, ...loop('')), scan, ...loop('if (i < b) '));
    expect(explanation).toMatchObject({ line: 6, fix: { after: expect.stringMatching(/^if \(i < b\) printf/) } });
  });

  test('of two mistakes, one is listed where its change mends varied inputs and reads like the model', async () => {
    const high = (sign) => [`if (a ${sign} b)`, 'printf("%d", a - b);'];
    const tests = { '5 5': '0', '7 7': '0', '8 3': '5', '2 9': '512', '3 4': '81', '6 6': '0' };
    const power = ['else {', 'long p = 1;', 'while (b-- > 0) p *= a;', 'printf("%ld", p);', '}'];
    const source = c(scan, ...high('>'), 'else', 'printf("%d", a * 77 + b * b * 5);');
    const { explanation, otherCauses } = await withModel(tests, source, scan, ...high('>='), ...power);
    expect(explanation).toBeUndefined();
    expect(otherCauses[0]).toMatchObject({ line: 4, message: expect.stringMatching(/another mistake/) });
  });
});

describe.skipIf(lacks('python3'))('in Python', () => {
  const tests = [
    ['[3, 1, 3, 2]', '[3, 1, 2]'],
    ['[9, 9, 4]', '[9, 4]'],
  ].map(([list, answer], at) => ({ name: `t${at}`, code: `print(f(${list}))`, answer }));
  const settings = { languages: ['python'], tests };

  test.for([
    ['sort-loses-order', 2, 'a.sort()\n  return [x for i, x in enumerate(a) if i == 0 or x != a[i - 1]]'],
    ['set-loses-order', 2, 'return list(set(a))'],
    ['fix-type', 2, 'return dict.fromkeys(a)'],
  ])('a printed list is read by its items: %s', async ([code, line, body]) => {
    expect((await explain(settings, 'a.py', `def f(a):\n  ${body}\n`)).explanation).toMatchObject({ code, line });
  });

  test('a message is not emptied where the program should stop after it', async () => {
    const source = 'n = int(input())\nif n < 0: print("No")\nprint("Yes" if n % 2 == 0 and n > 0 else "No")\n';
    const own = { tests: testsOf({ '-2': 'No', 4: 'Yes', 3: 'No', '-7': 'No' }) };
    const { explanation, otherCauses = [] } = await explain(own, 'a.py', source);
    const changes = [explanation, ...otherCauses].flatMap((each) => each?.fix?.after ?? []);
    expect(changes).not.toEqual([]);
    expect(changes.join()).not.toMatch(/print\("(\\n| )*"\)/);
  });

  test('sorting is not said to lose an order that the answer does not keep', async () => {
    const own = {
      ...settings,
      tests: [{ name: 't', code: 'print(f([12, 11, 15, 13]))', answer: '[121, 144, 225, 169]' }],
    };
    const { codes, explanation } = await explain(own, 'a.py', 'def f(a):\n  return sorted(x * x for x in a)\n');
    expect([...codes, explanation?.code]).not.toContain('sort-loses-order');
  });
});
