import { expect, test } from 'vitest';
import { languageById } from '../../languages/names.ts';
import { parse } from '../../languages/syntax/parse.ts';
import { checks } from './index.ts';
import { Tree } from './tree.ts';

const wrap = {
  c: (body) => (body.includes('main(') ? body : `int main() {\n${body}\n}`),
  java: (body) =>
    body.includes('main(') ? `class A { ${body} }` : `class A { public static void main(String[] x) {\n${body}\n} }`,
  python: (body) => body,
};
wrap.cpp = wrap.c;

async function linesFound(dialect, code, body) {
  const text = wrap[dialect](body);
  const tree = new Tree('a', dialect, await parse(languageById(dialect).syntax, text));
  const own = checks.filter((check) => check.code === code && check.dialects.includes(dialect));
  const nodes = new Set(
    own.flatMap(({ find }) => find(tree, new Set(code === 'parameter-unused' ? 'f' : ''))).map(([node]) => node),
  );
  return [...nodes].map(({ line }) => text.split('\n')[line - 1]);
}

// In each source, «wrong¦right» is the mistake and its repair. A line that ends in a comment is the one to mark.
const cases = [
  ['c cpp java', 'assignment-as-condition', 'if (a «=¦==» 1) f(); //'],
  ['c', 'assignment-as-condition', 'while (a && (b = «2¦next()»)) f(); //'],
  ['c', 'assignment-as-condition', 'if (a «=!¦!=» 0) f(); //'],
  ['c cpp', 'half-goes-to-even', 'printf("%.«0¦2»f", x); //'],
  ['python', 'half-goes-to-even', 'print(round(x«¦, 2»)) #'],
  ['c', 'reads-one-case', '«¦while (»scanf("%d %d", &a, &b)«¦ == 2) f()»; //'],
  ['cpp', 'reads-one-case', '«¦while (»cin >> a«¦) f()»; //'],
  ['java', 'reads-one-case', '«¦while (in.hasNext()) »f(in.nextInt()); //'],
  ['python', 'reads-one-case', 'a = [input() «¦for _ in range(n)»] #'],
  ['python', 'loop-reads-past-end', 'while True:\n  a = input() #\n  «f(a)¦if not a: break»'],
  ['java', 'loop-reads-past-end', 'while («true¦in.hasNext()») f(in.nextInt()); //'],
  ['c cpp', 'or-with-constant', "if (c == 'a' || «¦c == »'e') f(); //"],
  ['python', 'or-with-constant', "if c == 'a' or «¦c == »'e': f() #"],
  ['c java', 'always-true', "while (c != 'a' «||¦&&» c != 'e') f(); //"],
  ['c cpp java', 'stray-semicolon', 'if (a > 0)«;¦» //\n{ f(); }'],
  ['c java', 'stray-semicolon', 'for (i = 0; i < n; i++); //\n«  ¦»f(i);'],
  ['c java', 'missing-braces', 'for (;;) {\nif (a) «¦{» //\n  b = 0;\n  break; «¦}»\n}'],
  ['c java', 'missing-break', 'switch (a) {\ncase 1: f(); «¦break;» //\ncase 2: case 3: g();\n}'],
  ['c java', 'xor-as-power', 'a = b «^ 2¦^ c»; //'],
  ['python', 'xor-as-power', 'a = b «^¦**» 2 #'],
  ['c java', 'integer-division', 'a = «1¦1.0» / 2 * b; //'],
  ['c cpp java', 'integer-division', 'int s = 1, n = 2;\ndouble m = «¦(double) »s / n; //'],
  ['c', 'integer-abs', 'double d = 1;\nd = «abs¦fabs»(d); //'],
  ['cpp java', 'narrow-product', '«int¦long» a = 1, b = 2;\nlong p = a * b; //'],
  ['java', 'strings-compared-by-address', 'String s = g();\nif (s == «"a"¦null») f(); //'],
  ['python', 'statement-without-effect', 'a «==¦=» 0 #'],
  ['python', 'result-dropped', 'def f(n):\n  if n == 0: return 1\n  «¦return »f(n - 1) #'],
  ['python', 'result-dropped', '«¦s = »s.upper() #'],
  ['java', 'result-dropped', '«¦s = »s.trim(); //'],
  ['c cpp java', 'loop-never-advances', 'for (int i = 0; i < n; «j¦i»++) //\nf(i);'],
  ['python', 'loop-never-advances', 'while i < len(a): #\n  «print(i)¦a.pop()»'],
  ['c java', 'loop-wrong-way', 'for (i = n; i >= 0; i«++¦--») //\nf(i);'],
  ['c java', 'loop-counter-shared', 'for (i = 0; i < n; i++)\nfor («i = 0; i < n; i++¦j = 0; j < n; j++») f(); //'],
  [
    'c cpp',
    'loop-counter-global',
    'int i;\nvoid f(int k) {\nfor («¦int »i = 0; i < k; i++) f(k - 1); //\n}\nint main() {}',
  ],
  ['c java', 'loop-runs-once', 'for (i = 0; i < n; i++) {\nif (a[i]) return 1;\n«else return 0;¦» //\n}'],
  ['c', 'loop-runs-once', 'while («n < 9¦1») {\nn += g();\nreturn 0; //\n}'],
  ['python', 'loop-runs-once', 'for x in a:\n  if x: return 1\n  «else¦elif y»: return 0 #'],
  ['c cpp', 'loop-past-end', 'int a[10];\nfor (int i = 0; i «<=¦<» 10; i++) //\na[i] = 0;'],
  ['cpp', 'loop-past-end', 'vector<int> a(n«¦ + 1»);\nfor (int i = 0; i <= n; i++) //\ncin >> a[i];'],
  ['java', 'loop-past-end', 'for (int i = 0; i «<=¦<» s.length(); i++) //\nf(s.charAt(i));'],
  ['python', 'loop-past-end', 'for i in range(len(a)« + 1¦»): #\n  if a[i]: f()'],
  ['c cpp', 'no-start-value', 'int sum«¦ = 0»; //\nwhile (g()) sum = sum + 1;'],
  ['c', 'no-start-value', 'int seen[26]«¦ = {0}»; //\nseen[g()]++;'],
  ['c', 'maybe-no-value', 'int found«¦ = 0»; //\nif (g()) found = 1;\nif (found == 1) f();'],
  ['c java', 'not-reset', 'int s = 0; //\nwhile (g()) {\n«¦s = 0;»\nfor (j = 0; j < n; j++) s += j;\nf(s);\n}'],
  ['python', 'not-reset', 's = 0 #\nfor r in a:\n  for x in r:\n    s += x\n«  ¦»print(s)'],
  ['python', 'reset-in-loop', 'for x in a:\n  s = 0 #\n  s += x\n«¦  »print(s)'],
  ['c java', 'product-from-zero', 'int p = «0¦1»; //\nwhile (g()) p *= 2;'],
  ['python', 'extreme-from-zero', 'm = «0¦a[0]» #\nfor x in a:\n  if x > m:\n    m = x'],
  ['c java', 'extreme-from-zero', 'int m = «0¦a[0]»; //\nwhile (g()) if (a[i] < m) m = a[i];'],
  [
    'cpp',
    'changes-a-copy',
    'void swap(int «¦&»a, int «¦&»b) {\nint t = a;\na = b; //\nb = t; }\nint main() { swap(x, y); }',
  ],
  ['c', 'string-not-ended', "char t[9];\nt[0] = 'a'; //\n«¦t[1] = '\\0';»\nputs(t);"],
  ['c', 'char-reads-newline', 'scanf("%d", &n);\nscanf("«¦ »%c", &c); //\nf(c);'],
  ['cpp', 'line-reads-rest', 'cin >> n;\n«¦cin.ignore();»\ngetline(cin, s); //'],
  ['java', 'line-reads-rest', 'n = in.nextInt();\n«¦in.nextLine();»\ns = in.nextLine(); //'],
  ['c', 'end-of-input-ignored', "while ((c = getchar()) != '\\n'«¦ && c != EOF») //\nf(c);"],
  ['c', 'end-of-input-ignored', 'while (scanf("%d", &n)«¦ == 1») //\nf(n);'],
  ['c', 'reads-one-word', 'scanf("«%s¦%[^\\n]»", s); //'],
  ['cpp', 'reads-one-word', '«string¦int» s;\ncin >> s; //'],
  ['c', 'line-break-kept', 'fgets(s, 9, stdin); //\n«¦s[strcspn(s, "\\n")] = 0;»'],
  ['cpp', 'eof-tested-early', 'while («!cin.eof()¦cin >> x») //\nf();'],
  ['python', 'returns-none', '«a = ¦»a.sort() #'],
  ['python', 'method-not-called', 's = s.lower«¦()» #'],
  ['python', 'changed-while-looping', 'for x in a«¦[:]»:\n  a.remove(x) #'],
  ['python', 'shared-rows', 'g = «[[0] * m] * n¦[[0] * m for _ in r]» #'],
  ['python', 'set-loses-order', 'b = «list¦sorted»(set(a)) #'],
  ['python', 'sort-loses-order', 'b = «sorted¦list»(a) #'],
  ['python', 'input-is-text', 'a = «input()¦int(input())» #\nprint(a + a)'],
  ['python', 'function-empty', 'def f(x): #\n  return«¦ x»'],
  ['python', 'function-prints', 'def f(x):\n  print(x) #\n  «pass¦return x»'],
  ['python', 'return-without-value', 'def f(x):\n  if x: return«¦ 1» #\n  return 0'],
  ['python', 'return-missing', 'def f(a):\n  for x in a:\n    if x: return 1 #\n«¦  else: return 0»'],
  ['python', 'return-missing', 'def f(x):\n  if x:\n    return 1\n  «elif y¦else»:\n    return 0 #'],
  ['python', 'return-missing', 'def g(x):\n  if x: return True #\ndef f(x):\n  return «¦not »g(x)'],
  ['python', 'parameter-overwritten', 'def f(a):\n  a = «[]¦a[1:]» #\n  return a'],
  ['python', 'parameter-unused', 'def f(a, b): #\n  return a + «c¦b»'],
  ['python', 'result-never-changed', 'def f(a):\n  b = [] #\n  for x in a: «a¦b».append(x)\n  return b'],
  ['python', 'changed-while-looping', 'for j in range(i + 1, len(a)):\n  if a[j]: «a¦b» = a[:j] + a[j + 1:] #'],
  ['python', 'list-used-up', 'while «¦a and »len(b) <= k: #\n  b.append(max(a))\n  a.pop()'],
  ['python', 'swap-loses-value', 'a[i] = a[j] #\na[j] = «a[i]¦kept»'],
  ['c java', 'swap-loses-value', 'a = b; //\nb = «a¦kept»;'],
  ['python', 'loop-runs-once', 'while a:\n  for x in a: continue\n  a = a[1:]\n«  ¦»return b #'],
  ['python', 'self-missing', 'class A:\n  def f(«¦self, »x): #\n    self.x = x'],
  ['python', 'init-misspelt', 'class A:\n  def «_init_¦__init__»(self): #\n    self.x = 1'],
  ['python', 'item-as-index', 'for i in «a¦range(len(a))»:\n  f(a[i + 1]) #'],
  ['python', 'or-with-constant', 'if a == () or «¦a == »[]: f() #'],
  ['python', 'changed-while-looping', 'for i in range(len(a) - 1«¦, -1, -1»):\n  if a[i]: a.pop(i) #'],
  ['python', 'loop-never-advances', 'while i < len(a): #\n  if a[i]: a.pop()\n«¦  »i += 1'],
  ['java', 'strings-compared-by-address', 'if (s.«substring¦charAt»(1) == t) f(); //'],
  ['cpp', 'result-dropped', 'bool f(int n) {\nif (!n) return true;\n«¦return »f(n - 1); //\n}\nint main() {}'],
  ['c cpp', 'result-dropped', 'int f(int n) {\nif (!n) return 1;\n«¦return »n * f(n - 1); //\n}\nint main() {}'],
  ['cpp', 'comma-in-stream', 'cin >> a«,¦ >>» b; //'],
  ['c cpp', 'unsigned-below-zero', 'for («size_t¦int» i = n - 1; i >= 0; i--) f(i); //'],
  ['cpp', 'loop-changes-a-copy', 'for (int «¦&»x : a) cin >> x; //'],
  ['cpp java', 'loop-changes-a-copy', 'for (int x : a) { x = f();«¦ g(x);» } //'],
  ['c cpp', 'declared-again', 'int sum = 0;\nwhile (f()) {\n«int ¦»sum = sum + 1; //\n}'],
  ['cpp', 'vector-empty', 'vector<int> a«¦(3)»; //\ncin >> a[0];'],
  ['cpp', 'vector-empty', 'vector<int> a; //\n«¦a.resize(3);»cin >> a[0];'],
  ['c java', 'used-up-by-loop', 'm = n;\nwhile (n > 0) { s += f(); n--; }\ng(s / «n¦m»); //'],
  ['python', 'used-up-by-loop', 'm = n\nwhile n:\n  r = r * 10 + n % 10\n  n //= 10\nprint(r == «n¦m») #'],
  ['c', 'scanf-stores-no-eof', 'while («c != EOF¦got != EOF») //\n  got = scanf("%c", &c);'],
  ['c', 'end-of-input-ignored', 'while («x >= 0¦x >= 0 && !feof(stdin)») //\n  scanf("%d", &x);'],
  ['c', 'no-start-value', 'int x, max«¦ = 0»; //\nwhile (f(&x)) if (x > max) max = x;'],
  ['c', 'always-true', "while ((c = getchar()) != 'a' «||¦&&» c != EOF) f(); //"],
  ['c', 'fraction-not-read', 'scanf("%d", &n);\nwhile (n--) scanf("«%d¦%f»", &x); //'],
  ['c', 'number-too-large', 'scanf("«%ld¦%s»", &n); //'],
  [
    'c',
    'string-not-ended',
    "void f(char s[]) {\nwhile ((c = getchar()) > 0) s[i++] = c; //\n«¦s[i] = '\\0';»\n}\nint main() {}",
  ],
  ['python', 'function-not-called', 'def main(): #\n  print(1)\n«¦main()»'],
];

test.each(cases.flatMap(([dialects, ...rest]) => dialects.split(' ').map((dialect) => [dialect, ...rest])))(
  '%s: %s is found on its line, and not after the repair',
  async (dialect, code, source) => {
    const version = (which) => source.replace(/«(.*?)¦(.*?)»/g, which);
    const marked = version('$1')
      .split('\n')
      .find((line) => /(\/\/|#)$/.test(line));
    expect(await linesFound(dialect, code, version('$1'))).toEqual([marked]);
    expect(await linesFound(dialect, code, version('$2'))).toEqual([]);
  },
);

test('a counter that stops at one is no search for the smallest value', async () => {
  const source = 'm = 0\nfor x in a:\n  if m >= 1: break\n  else: m += 1';
  expect(await linesFound('python', 'extreme-from-zero', source)).toEqual([]);
});

test('every check has a case', () => {
  expect(checks.filter(({ code }) => !cases.some((each) => each[1] === code))).toEqual([]);
});
