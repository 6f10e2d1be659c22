import type { PreparedProblem, Problem } from '../../model/problem.ts';
import type { Toolchain } from '../../model/program.ts';
import type { Source } from '../../model/source.ts';
import { fileData, readStart } from '../../support/data.ts';
import { MissingToolchainError } from '../../support/errors.ts';
import { extensionsOf, languageOfName } from '../../support/languages.ts';
import { builtFile } from '../../support/paths.ts';
import { decodeText } from '../../support/text.ts';
import { filesOf } from './hash.ts';

/** Libraries that are installed for CPython, if at all. */
const needsCpython = /^\s*(import|from)\s+(numpy|scipy|pandas|sympy|networkx)\b/m;

/** The source as this problem runs it: Python goes to PyPy where the problem says so, unless a language is named. */
export function sourceFor(problem: Pick<PreparedProblem, 'python'>, source: Source): Source {
  if (problem.python !== 'pypy' || source.language !== undefined) return source;
  const files = filesOf(source).filter((file) => languageOfName(file.path) !== undefined);
  const isPython = files.every((file) => extensionsOf.python.some((end) => file.path.toLowerCase().endsWith(end)));
  if (files.length === 0 || !isPython) return source;
  const tied = files.some((file) => needsCpython.test(decodeText(readStart(fileData(file.path), 1 << 16))));
  return tied ? source : { ...source, language: 'pypy' };
}

export async function settlePython(problem: Problem, toolchain: Toolchain): Promise<'cpython' | 'pypy'> {
  if (problem.python !== 'pypy-if-installed') return problem.python ?? 'cpython';
  try {
    // Any file will do: identifying a build finds its toolchain, and compiles nothing.
    await toolchain.identify({ path: builtFile('build.json'), language: 'pypy' });
    return 'pypy';
  } catch (error) {
    if (error instanceof MissingToolchainError) return 'cpython';
    throw error;
  }
}
