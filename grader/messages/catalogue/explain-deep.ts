import type { Diagnostic } from '../../core/diagnostic.ts';
import { formatTime } from '../../util/units.ts';
import { entries, type Word } from '../entry.ts';

export type Growth = keyof typeof growths;
export type Part = keyof typeof parts;
export type FixCode = keyof typeof fixes;

const growths = {
  linear:
    'Twice the input takes about twice the work, and this input is too large for that: avoid visiting every value.',
  square: 'Twice the input takes about four times the work.',
  cube: 'Twice the input takes about eight times the work.',
  steep: 'The work multiplies when the input grows only a little.',
};

/** What a change that came from an accepted program is about. */
const parts = {
  case: 'A case that needs its own handling is missing here.',
  step: 'A step is missing here.',
  loop: 'Check where this loop starts, how it moves on and when it stops.',
  condition: 'Check which cases this condition picks.',
  print: 'Check what this prints.',
};

const placeOf = (lines: readonly number[]): string =>
  lines.length > 1 ? `lines ${lines.slice(0, -1).join(', ')} and ${lines.at(-1)}` : 'this line alone';

/** The advice names the kind of mistake, and never the change. Without `lines` it speaks of a group of students. */
const fix =
  (ofKind: string, ofGroup = ofKind) =>
  ({ lines, isPartial, part }: { lines?: readonly number[]; isPartial?: boolean; part?: Part }): string => {
    if (!lines) return ofGroup;
    const advice = (part && parts[part]) || ofKind;
    if (isPartial)
      return `${advice} A change to this line mends some of the failing tests. There may be another mistake too.`;
    return `${advice} All tests pass after a change to ${placeOf(lines)}.`;
  };

const fixes = {
  'fix-comparison': fix('Check the comparison: what should happen when the two sides are equal?'),
  'fix-assignment': fix('This condition has =, which assigns. To compare, write ==.'),
  'fix-quoted-name': fix('A name in quotes is a character, and not the variable of that name.'),
  'fix-bound': fix('A bound or an index is off by one.'),
  'fix-limit': fix('A loop does not stop at the right place.'),
  'fix-condition': fix('The condition does not pick the right cases.'),
  'fix-operator': fix('Check each operator and each function that is called.'),
  'fix-formula': fix('The value is not worked out correctly.'),
  'fix-sign': fix('A value has the wrong sign.'),
  'fix-distance': fix('A difference can be negative. Should its sign count in this comparison?'),
  'fix-assignment-reversed': fix(
    'An assignment copies from its right side to its left. Check which way this one should go.',
  ),
  'fix-result-dropped': fix('The result of this call is thrown away.'),
  'fix-division': fix('Dividing two whole numbers throws the fraction away.'),
  'fix-rounding': fix(
    'A result is not rounded as the task wants: up, down or to the nearest, and which way at a half?',
  ),
  'fix-position': fix('A position in an array is used where the item at it is meant, or the other way round.'),
  'fix-value': fix('A number in the code is not the right one.'),
  'fix-constant': fix('One named constant is used where another is meant.'),
  'fix-character': fix('A character in single quotes is not the one that is meant.'),
  'fix-digit': fix("The character '7' is not the number 7. Check which of the two is meant here."),
  'fix-end-of-input': fix('The input can end here, and the program does not check for that.'),
  'fix-separator': fix(
    'This condition misses a way in which the text can end: a space, a line break, or its very end.',
  ),
  'fix-last-item': fix(
    'The loop deals with an item only when something follows it, so the last item needs a step after the loop.',
  ),
  'fix-loop-end': fix("A loop's closing brace is in the wrong place."),
  'fix-start-value': fix('A variable starts from the wrong value.'),
  'fix-unset': fix('A variable is read before it has been given a value.'),
  'fix-reset': fix('A variable does not have the right value when a loop, or a round of it, begins.'),
  'fix-global': fix('A variable that each call needs for itself is shared by all of them.'),
  'fix-variable': fix('One variable is used where another is meant.'),
  'fix-type': fix('A type does not suit the values that it must hold.'),
  'fix-size': fix('An array is too small.'),
  'fix-format': fix('Check the format string against its arguments, and against what the task asks for.'),
  'fix-text': fix('The printed text is not exactly as asked: check spelling, punctuation, spaces and line breaks.'),
  'fix-message': fix('This prints the message that is meant for another case.'),
  'fix-terminator': fix(
    "A string that is built one character at a time needs a '\\0' straight after its last character.",
  ),
  'fix-statement': fix('This statement does not do what was meant.'),
  'fix-extra-statement': fix('A statement does something that is not wanted here.'),
  'fix-missing-statement': fix('A step is missing here.'),
  'fix-missing-exit': fix('After this has given the answer, the program goes on and gives another.'),
  'fix-needless-loop': fix('This is a loop, where its statements should run once at most.'),
  'fix-special-case': fix('The function goes wrong on its smallest case, such as 0, 1 or an empty list.'),
  'fix-empty': fix('This test misses some empty values: [], () and "" are not equal to each other. Test the length.'),
  'fix-equal-case': fix('This "else" also runs when the two values are equal.'),
  'fix-missing-case': fix('No branch deals with the case that this "if" does not pick.'),
  'fix-copy': fix('The list is changed while this loop goes through it, so items are skipped, or the loop never ends.'),
  'fix-result': fix('This returns the wrong value.'),
  'fix-return': fix('The function can reach its end without returning a value. It needs one more return.'),
  'fix-list-item': fix('One item is added to a list as if it were a list itself.'),
  'fix-prints': fix('The function prints its result, and should return it.'),
  'fix-argument': fix('The values that are passed here are not the right ones, or not in the right order.'),
  'fix-name': fix('A name is misspelt, or is not the one that is meant.'),
  'fix-place': fix('A statement is in the wrong place.'),
  'fix-braces': fix('Without braces, only one statement belongs to an "if" or a loop.'),
  'fix-else': fix('This runs even when the "if" before it has already dealt with the case.'),
  'fix-from-accepted': fix(
    'Check what the program does here.',
    'A small change, of no common kind, mends the program.',
  ),
  'fix-several': fix('There is more than one small mistake.'),
};

type Fault = { category: Diagnostic };

export const explainDeepMessages = {
  ...entries('error', 'student', {
    ...fixes,
    'doubtful-fix': ({ lines }: { lines?: readonly number[] }) =>
      `All tests pass after a change to ${placeOf(lines ?? [])}, but it may only make up for a mistake elsewhere.`,
    'fault-in-failing-test': ({ category }: Fault, word: Word) =>
      `A failing test goes wrong on this line: ${word(category)}.`,
    'needs-final-line-break':
      'A test that fails would pass if a line break followed its last value, but an input can end without one. Treat the end of the input as a line break: stop reading, and finish the last item.',
    'final-line-break-counted':
      'The program takes the line break at the end of the input for a part of the data: a test that fails would pass without it. Skip it, or remove it after reading.',
    'print-not-wanted':
      'This prints something that the task does not ask for, such as a value that was printed for debugging. There may be another mistake too.',
    'message-missing':
      'A test wants a message that the program does not have, and this line prints instead. Add the missing case, or correct the text.',
    'loop-endless': 'This loop seems never to end. Check that something in it brings its condition nearer to false.',
    'memory-goes-here':
      'The memory goes into what this loop stores, which is too much for a large input. Work the answer out without keeping every value.',
    'time-goes-here': ({ place, isSlow, growth }: { place: 'loop' | 'line'; isSlow: boolean; growth?: Growth }) =>
      `The time goes into this ${place}.${isSlow ? ' It is not endless, but too slow.' : ''}${growth ? ` ${growths[growth]}` : ''}`,
  }),
  ...entries(
    'warning',
    'student',
    {
      'fault-in-passing-test': ({ category }: Fault, word: Word) =>
        `A test passes only by luck, since on this line ${word(category)}. The mark stands.`,
      'depends-on-unset': ({ subject }: { subject?: string }) =>
        `${subject ? `"${subject}"` : 'A variable'} is read before it has a value, so the result depends on what happened to be in memory. Give it a start value, or read it first. The mark stands.`,
      'depends-on-build': ({ level }: { level: string }) =>
        `The result changes when the program is compiled with ${level}. Look for a variable with no value, an index out of bounds or a missing "return". The mark stands.`,
    },
    'look',
  ),
  ...entries('info', 'student', {
    'smallest-failing-input': describeInput,
    'wrong-output-here': 'In a failing test, the output is right until this line prints. Work back from here.',
  }),
  ...entries('info', 'teacher', {
    'smallest-failing-input-secret': describeInput,
    'lines-not-run': ({ lines }: { lines: readonly number[] }) =>
      `No failing test runs these lines: ${lines.join(', ')}.`,
    'no-common-fix': ({ lines }: { lines: readonly number[] }) =>
      `No common small change makes all tests pass.${lines.length > 0 ? ` Some pass after a change to one of these lines: ${lines.join(', ')}.` : ''}`,
    'start-values-ruled-out': 'The tests fail in the same way if the variables with no value start as 0.',
    'explain-budget-spent': ({ budgetMs }: { budgetMs: number }) =>
      `The search for a cause stopped after its ${formatTime(budgetMs)} of CPU time.`,
  }),
  ...entries('warning', 'teacher', {
    'explain-failed': ({ message }: { message: string }) =>
      `The search for a cause failed (${message}). The mark is not affected, and --explain will try again.`,
  }),
};

function describeInput({ input, answer, output }: { input: string; answer?: string; output?: string }): string {
  const show = (text: string): string => JSON.stringify(text.trimEnd());
  const results = [
    answer !== undefined && `A right output is ${show(answer)}.`,
    output !== undefined && `The program gives ${show(output)}.`,
  ];
  return [`The smallest failing input found is ${show(input)}.`, ...results.filter(Boolean)].join(' ');
}
