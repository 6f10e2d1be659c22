import { describe, expect, test } from 'vitest';
import { lacks } from '../../testing/tools.ts';
import { openTools, sourceOf } from '../testing/tools.ts';
import { buildInAnyDialect } from './dialects.ts';

const { toolchain } = await openTools();
const build = (code, options = {}) => buildInAnyDialect(toolchain, sourceOf('old.cpp', code), options);
const globalData = '#include <array>\nusing namespace std;\nint data[3];\nint main() { return data[0]; }\n';

describe.skipIf(lacks('g++'))('C++ written for another standard', () => {
  test.each([
    ['gnu++17', 'int main() { int requires = 0; return requires; }\n'],
    ['gnu++14', globalData],
    ['gnu++11', '#include <cstdio>\nchar line[9];\nint main() { gets(line); }\n'],
  ])('is built as %s', async (standard, code) => {
    expect(await build(code)).toMatchObject({ kind: 'built', log: expect.stringContaining(`-std=${standard}`) });
  });

  test('is held to a standard that the problem states', async () => {
    expect(await build(globalData, { flags: { cpp: ['-std=c++17'] } })).toMatchObject({ kind: 'rejected' });
  });

  test('keeps its first error when no standard will do', async () => {
    const built = await build(`${globalData}nonsense\n`);
    expect(built).toMatchObject({ kind: 'rejected', message: expect.stringContaining('ambiguous') });
  });
});
