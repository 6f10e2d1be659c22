// Why a submission fails, in a beginner's words.
import { quote } from '../../util/tokens.ts';
import { entries } from '../entry.ts';

/** `subject` is a name from the author's own source. Each sentence also stands without it, for a group of students. */
const about =
  (fallback: string, text: (subject: string) => string) =>
  ({ subject }: { subject?: string }): string =>
    text(subject === undefined ? fallback : `"${subject}"`);

const inSource = entries('warning', 'student', {
  'no-start-value': about(
    'A variable',
    (it) =>
      `${it} is used before it is given a value, so it holds whatever was in memory. Give it a start value, or read it first.`,
  ),
  'maybe-no-value': about(
    'A variable',
    (it) => `${it} gets a value on some paths only, and is used on the others too. Give it a start value.`,
  ),
  'size-not-known': about(
    'its size',
    (it) => `This array is made before ${it} has a value, and does not grow later. Declare it after reading the size.`,
  ),
  'pointer-not-set': about(
    'A pointer',
    (it) => `${it} is used before it points to anything. Point it at a variable, or at memory from malloc or new.`,
  ),
  'not-reset': about(
    'A total or flag',
    (it) =>
      `${it} is set once, before the outer loop, so each round starts with what the last one left. Set it again at the start of each round.`,
  ),
  'used-up-by-loop': about(
    'A variable',
    (it) => `${it} is used here, but the loop before has already counted it down to 0. Let the loop work on a copy.`,
  ),
  'reset-in-loop': about(
    'A total',
    (it) =>
      `${it} is set back in every round of the loop, so only the last round counts. Set it once, before the loop.`,
  ),
  'product-from-zero': about(
    'A product',
    (it) => `${it} starts at 0 and is only multiplied, so it stays 0. Start it at 1.`,
  ),
  'extreme-from-zero': about(
    'The largest or smallest value so far',
    (it) => `${it} starts at 0, which wins when no value beats 0. Start with the first value.`,
  ),
  'changes-a-copy': about(
    'a parameter',
    (it) =>
      `This changes only the function's own copy of ${it}, and the caller sees nothing. Return the value, or pass a pointer or reference.`,
  ),
  'loop-changes-a-copy': about(
    "The loop's variable",
    (it) =>
      `${it} is only a copy of each item, so the items stay as they were. Use an index, or in C++ put & before its name.`,
  ),
  'declared-again': about(
    'A variable',
    (it) =>
      `${it} is declared again here. That makes a second variable, and the outer one is not changed. Remove the type.`,
  ),
  'vector-empty': about(
    'A vector',
    (it) => `${it} has no items, and [ ] does not add any. Give it a size where it is declared, or use push_back.`,
  ),
  'unsigned-below-zero': about(
    'The counter',
    (it) => `${it} is unsigned, so it is never below 0 and this condition is always true. Make it an int.`,
  ),
  'comma-in-stream':
    'What follows the comma is not read or printed. Put >> (for cin) or << (for cout) before each value.',
  'assignment-as-condition': 'This condition has =, which assigns. To compare, write ==.',
  'statement-without-effect': 'This works out a value and throws it away. To store a value, use = (== only compares).',
  'chained-comparison':
    'A comparison such as a < b < c compares c with the 0 or 1 that a < b gives. Write a < b && b < c.',
  'or-with-constant':
    'A constant on its own after "or" is not compared with anything. Repeat the comparison: x == 1 or x == 2 (with || in C, C++ and Java).',
  'always-true':
    'This condition is always true, since nothing equals two different values. Join the parts with "and" (&&), not "or" (||).',
  'stray-semicolon':
    'The semicolon straight after this if, for or while is its whole body, so what follows is not under its control. Remove it.',
  'missing-braces':
    'Only the first statement belongs to this if, else or loop, although the next is laid out as if it did too. Put { } around them.',
  'dangling-else': 'An else belongs to the nearest if, whatever the indentation. Use { } to show which is meant.',
  'missing-break': 'This case has no break, so the next case runs too.',
  'xor-as-power': '^ is not a power: it is the exclusive or of the bits. Write x * x.',
  'integer-division':
    'Both sides of this division are integers, so the fraction is dropped. Make one a real number, as in 1.0 * a / b.',
  'integer-abs': 'abs() takes an integer, so the fraction is dropped. Use fabs() from math.h.',
  'narrow-product':
    'This multiplication is done in 32 bits and can overflow. Make an operand 64 bits wide first: long long, or long in Java.',
  'strings-compared-by-address':
    'Here == asks whether two strings are the same object, not whether they read the same. Use strcmp() in C, equals() in Java.',
  'order-undefined': about(
    'A variable',
    (it) =>
      `${it} is changed and used in one expression, in an order that the language leaves open. Split the statement.`,
  ),
  'loop-past-end': about(
    'the array',
    (it) => `This goes one place past the end of ${it}. With n items, the positions are 0 to n - 1.`,
  ),
  'loop-never-advances': about(
    'its variables',
    (it) => `Nothing in this loop changes ${it}, so its condition stays true for ever.`,
  ),
  'loop-wrong-way': about(
    'its counter',
    (it) => `This loop moves ${it} away from the limit, so it does not stop there.`,
  ),
  'loop-counter-shared': about(
    'the counter',
    (it) =>
      `This inner loop reuses ${it} of the loop around it, which then loses its place. Give it a counter of its own.`,
  ),
  'loop-counter-global': about(
    'The counter',
    (it) =>
      `${it} is global, and a function that this loop calls changes it too, so the loop loses its place. Declare it inside the function.`,
  ),
  'loop-runs-once':
    'This leaves the loop in its first round, so only the first item is looked at. Move it after the loop, or give it a condition that lets the loop go on.',
  'result-dropped': about(
    'this call',
    (it) => `The result of ${it} is thrown away. Return it, or store it in a variable.`,
  ),
  'returns-none': about(
    'This method',
    (it) => `${it} changes the list itself and gives back None. Call it on a line of its own, then use the list.`,
  ),
  'method-not-called': about(
    'A method',
    (it) => `${it} is named here but not called. A call takes round brackets: ( ).`,
  ),
  'changed-while-looping': about(
    'a list',
    (it) =>
      `This changes ${it} while a loop goes through it, so items are skipped or positions run out. Loop over a copy, or build a new list.`,
  ),
  'shared-rows': 'Multiplying a list of lists repeats one and the same row. Write [[0] * m for _ in range(n)].',
  'set-loses-order': 'A set does not keep the order of its items.',
  'sort-loses-order': 'Sorting loses the order in which the items came, and the task wants that order kept.',
  'input-is-text': 'input() gives text, and + or * on text joins or repeats it. Convert it with int() or float().',
  'function-not-called': about('A function', (it) => `${it} is defined but never called, so nothing is printed.`),
  'function-empty': about('A function', (it) => `${it} has not been written yet: it does nothing, and returns None.`),
  'return-without-value': 'This return gives no value, so the caller gets None. Put the result after it.',
  'parameter-overwritten': about(
    'A parameter',
    (it) => `${it} is given a new value before it is used, so what the caller passed is lost. Use another name.`,
  ),
  'parameter-unused': about(
    'A parameter',
    (it) => `${it} is never used in this function, so the result cannot depend on it.`,
  ),
  'result-never-changed': about(
    'The result',
    (it) => `${it} is returned just as it starts here: nothing adds to it or changes it.`,
  ),
  'swap-loses-value': about(
    'A variable',
    (it) =>
      `${it} is overwritten before it is copied, so the swap copies the same value back. Keep the old value in a third variable, and copy it from there.`,
  ),
  'list-used-up': about(
    'a list',
    (it) =>
      `This loop goes on after it has taken every item out of ${it}. Check its condition, and that what the condition counts does change.`,
  ),
  'self-missing': about('A method', (it) => `${it} belongs to a class, so its first parameter must be self.`),
  'init-misspelt': about(
    'A method',
    (it) => `${it} never runs when an object is made. Write __init__, with two underscores on each side.`,
  ),
  'item-as-index': about(
    "The loop's variable",
    (it) =>
      `${it} holds an item of the list, and is used as a position in it. Use it as it is, or loop over range(len(…)).`,
  ),
  'local-returned':
    "This returns the address of the function's own variable, which is gone after the return. Get the memory from malloc or new.",
  'scanf-without-address': 'scanf needs the address of the variable. Put & before its name.',
  'format-mismatch':
    'A % in this format does not fit the type of its value. Use %d for int, %lld for long long, %c for char, %s for a string, and %f for float (in scanf, %lf for double).',
  'format-count': 'This format has more or fewer % than there are values after it.',
  'pointer-mismatch':
    'A single value stands where an array or pointer is wanted, or the other way round. Check the *, & and [ ].',
  'char-reads-newline':
    'This %c reads the space or line break left by the input before it. Put a space before it: " %c".',
  'line-reads-rest': 'This reads the empty rest of the line that the input before it was on. Skip that rest first.',
  'number-too-large':
    'The input can hold a number that is too large for the type that is read here. Use a wider type, or read its digits as text.',
  'fraction-not-read':
    'The input can hold a number with a fraction, and this reads a whole number. It stops at the point, and later reads fail. Read a float or double.',
  'reads-one-word':
    'This reads only up to the first space, and the rest of the line is lost. Read the whole line, with fgets, getline or nextLine.',
  'reads-one-case':
    'This reads only the first case, and the input can hold several. Read and answer in a loop, until the input ends.',
  'loop-reads-past-end':
    'This loop still reads when the input has ended, and the program then stops with an error. In Python, catch EOFError or loop over sys.stdin; in Java, ask hasNext() first.',
  'half-goes-to-even':
    'This rounds a half to the even number, so 0.5 gives 0 and 2.5 gives 2. To round a half up, add 0.5 and drop the fraction.',
  'line-break-kept':
    'fgets keeps the line break at the end of the text, and the program treats it as part of the text. Remove it after reading.',
  'end-of-input-ignored':
    'This loop does not stop at the end of the input. Check what the read gives back: EOF, or the count of values from scanf.',
  'scanf-stores-no-eof': about(
    'the variable',
    (it) =>
      `At the end of the input scanf leaves ${it} as it was, so it never equals EOF. Check what scanf gives back.`,
  ),
  'eof-tested-early':
    'The end of the input shows only after a read has failed, so this loop runs once too often. Make the read itself the condition.',
  'string-not-ended': about(
    'A string',
    (it) =>
      `${it} is filled character by character, but no '\\0' ends it, so whatever follows in memory is taken as part of it.`,
  ),
});

const inOutput = entries('warning', 'student', {
  'output-lacks-space':
    'The output is right except that a space or line break is missing. Print one wherever the task shows one.',
  'output-spacing': 'The output is right except for its spaces or line breaks. Lay it out exactly as the task does.',
  'output-trailing-space':
    'The output is right except for a space or tab at the end of a line. Print one only between two items.',
  'output-punctuation': 'The output is right except for its punctuation. Copy the text from the task exactly.',
  'output-sign-extra':
    'The output is right except for a sign too many, such as a comma after the last item. Print it only where the task has one.',
  'output-sign-missing':
    'The output is right except that a sign is missing, such as a comma or a point. Check where it is printed, and under which condition.',
  'list-printed':
    'The program prints a whole list, with its brackets and commas. Print the items themselves, as print(*items) does.',
  'output-wording': 'The program words a message differently from the task. Copy the text from the task exactly.',
  'output-extra':
    'The answer is there, but the program prints something more. Remove any print that the task does not ask for.',
  'text-not-wanted':
    'This always prints words that no right answer has. Print only what the task asks for, with no prompt or label of your own.',
  'output-two-messages':
    'The program prints more than one of its messages. Use else, stop after the first, or print only after the loop.',
  'output-lacks-text': 'The values are right, but the words that the task wants with them are missing.',
  'last-value-missing':
    'The result is right except that its last item is missing. Check where the loop stops, and whether an item is still waiting to be dealt with then.',
  'last-value-extra':
    'The result is right except for one item too many at the end. Check where the loop stops, and what is done after it.',
  'first-value-missing':
    'The result is right except that its first item is missing. Check where the loop starts, and any condition on the first value.',
  'first-value-extra':
    'The result is right except for one item too many at the start. Check where the loop starts, and whether the first value is a special case.',
  'stops-early': 'The result starts right but stops too soon. Check what ends the loop or the recursion.',
  'goes-on-too-long':
    'The result starts right but goes on after it should end. Check what ends the loop or the recursion.',
  'order-reversed': 'The right values come in reverse order. Turn the comparison, or the loop, around.',
  'order-wrong': 'The right values come in the wrong order. Check how they are sorted or placed.',
  'off-by-one':
    'Each wrong number is off by exactly one, in the same direction. Check start values, the bounds of loops, whether counting starts at 0 or 1, and how a division is rounded.',
  'sign-wrong':
    'A number has the right size but the wrong sign. Check where the minus sign is added or dropped, and the order of each subtraction.',
  'fraction-lost':
    'A number has lost its fraction. Look for a division of two integers, or a real number kept in an integer.',
  'rounding-wrong':
    'A number is off in its last digits only. Check how it is rounded, and use double in place of float.',
  'leading-zeros-missing':
    'A number has the right value, but the task wants zeros in front of it. Give it a width, as %02d does.',
  'whole-number-as-real':
    'A whole number is printed with decimals. Keep it an integer; in Python, divide with // and not /.',
  'not-a-number':
    'A result is nan or inf. Look for a division by zero, the root of a negative number, or a variable with no value.',
  'garbage-number':
    'The program prints a huge number that looks like leftover memory. Look for a variable or array element that was never set, a read that failed, or an index outside the array.',
  'garbage-bytes':
    "The output holds bytes that are not text. Look for a string that was never filled or has no '\\0' at its end, an index outside the string, EOF printed as a character, or arithmetic that takes a character past the letters.",
  'nul-printed':
    "The program prints the invisible character '\\0', which ends a string or fills an unused place. An index or a loop bound reaches outside the text.",
  'object-printed':
    'The program prints the identity of an array or object, such as [I@1b6d3586, and not what it holds. Print its items one by one, or give its class a toString().',
  'same-output-always':
    'The program gives the same result whatever the input is. Check that the input is read, and that the result is worked out from it.',
  'answers-swapped':
    'The program always gives the opposite answer. Swap the two answers, or turn the condition around.',
  'case-prints-nothing':
    'For some inputs the program prints nothing. Look for a case that no condition covers: a missing else, or values that are equal. Or a loop may end before it reaches the print.',
  'print-missing': 'The program has no statement that prints. Work out the answer from the input, and print it.',
  'prints-nothing':
    'The program prints nothing on any test. Check that it reaches its print statement, and that what it prints there is not empty.',
  'result-not-a-list':
    'The function returns an iterator or a view, such as map() or yield gives, and not a list. Put list( ) around it.',
  'result-type':
    'The function returns the right content as the wrong type, such as a tuple for a list, or text for a number.',
});

const inCrash = entries('warning', 'student', {
  'index-outside':
    'An index is outside the list, array or string. With n items, the positions are 0 to n - 1, and an empty one has none.',
  'counter-outside': about(
    'its counter',
    (it) =>
      `This loop lets ${it} go so far that an index inside it is outside the list, array or string. Check where it starts and stops, and whether the length changes meanwhile.`,
  ),
  'name-unknown': about(
    'A name',
    (it) =>
      `${it} is used, but nothing of that name exists at that point. Check its spelling and letter case, and that it is given a value first.`,
  ),
  'python2-name': about(
    'A name',
    (it) => `${it} exists only in Python 2, and this is Python 3. Write input for raw_input, and range for xrange.`,
  ),
  'local-without-value': about(
    'A variable',
    (it) => `${it} is used before this function has given it a value. Set it before the loop or the if.`,
  ),
  'attribute-unknown': about(
    'the method or attribute that is used',
    (it) =>
      `This kind of value does not have ${it}. Check the spelling and letter case, whether it takes ( ), and what the variable really holds.`,
  ),
  'import-unknown':
    'What is imported here does not exist. Check its spelling: only the standard library and your own files can be imported.',
  'nothing-used':
    'A value is None or null where an object is needed. Look for a variable that was never set, or a function that returns nothing.',
  'text-with-number': 'Text and a number are mixed in one operation. Convert one of them with int(), float() or str().',
  'item-joined': '+, += and extend join two lists, but this is a single item. Use append, or put [ ] around the item.',
  'tested-name-missing':
    'The tests use a function or class that this file does not define. Check each name against the task, with its letter case.',
  'cannot-be-changed': 'A string or tuple cannot be changed in place. Build a new one, or work on a list.',
  'not-a-collection':
    'A single value is used as if it were a list. Check what the variable holds: an item, or its position.',
  'not-an-index':
    'A whole number is needed here, as an index or for range(), but the value is something else. Use len() for a length, and // to divide.',
  'not-a-function':
    'Something that is no function is called with ( ). Use [ ] to index, and do not give a variable the name of a function.',
  'argument-count': 'A function is called with more, fewer or other arguments than it takes.',
  'types-mixed': 'An operation got a type of value that it cannot work with, such as a list with a tuple or a number.',
  'input-not-as-read':
    'The input does not have the form that the program reads. Check how many values stand on each line, and whether they are whole numbers.',
  'format-refused':
    'A % in this format does not fit its value, or has none. Use %d for a whole number, %f for a real number and %s for text.',
  'no-items': 'The largest or smallest item of an empty list is asked for. Check for an empty list first.',
  'item-not-found': 'A key or item is looked up that is not there. Check for it first.',
  'divides-by-zero':
    'The program divides by zero, or takes a remainder by zero. Check the divisor first, and where its loop starts.',
  'recursion-too-deep': about(
    'A function',
    (it) =>
      `${it} calls itself until memory runs out. Check that there is a case that stops, and that every call comes closer to it.`,
  ),
  'memory-misused':
    'The program used memory that is not its own. Look for an index outside an array, an array that is too small, or a pointer that was never set.',
  'stopped-by-error': 'The program stopped here with an error that it does not handle.',
  'exit-code-set':
    'The program ends with an exit code other than 0, which counts as a failure. Whatever the input is, print the answer and end with return 0.',
  'never-ends':
    'The program does not finish even on a small input. Look for a loop whose condition never becomes false, or a recursion that never stops.',
  'too-slow':
    'The program passes smaller inputs and runs out of time on larger ones. It needs a method that does less work.',
  'too-much-memory':
    'The program runs out of memory on a large input. It needs a method that does not keep so many values.',
  'prints-without-end':
    'The program prints far more than any answer holds. Look for a loop that prints and never ends.',
});

const inCompiling = entries('warning', 'student', {
  'semicolon-missing': 'A semicolon is missing at the end of this statement.',
  'name-undeclared': about(
    'A name',
    (it) =>
      `${it} is not declared here. Check its spelling and letter case, declare it before this line, or add the #include or import that it needs.`,
  ),
  'std-missing': about(
    'A name',
    (it) =>
      `${it} belongs to the standard library. Write std:: before it, or "using namespace std;" after the #include lines.`,
  ),
  'arrows-reversed': 'The arrows point the wrong way. Read with cin >> and print with cout <<.',
  'outside-function': 'This stands outside any function or class. Move it inside, or look for a } too many above it.',
  'name-declared-twice': about(
    'A name',
    (it) =>
      `${it} is declared twice, or in two ways. Remove or rename one, and declare a function before its first call.`,
  ),
  'function-undefined': about('A function', (it) => `${it} is called but defined nowhere. Check its spelling.`),
  'bracket-unmatched':
    'A bracket or brace has no partner, here or further up. Count each (, [ and { against its ), ] and }.',
  'quote-unclosed': 'A string or character has no closing quote.',
  'else-without-if':
    'This else has no if. Look for a semicolon straight after the if, or for missing { } around its statements.',
  'colon-missing': 'A colon is missing at the end of this line.',
  'indentation-wrong':
    'The indentation of this line does not fit the lines above it. Indent each block by the same amount, with spaces only.',
  'cannot-assign': 'What stands left of = cannot be assigned to. To compare, write ==.',
  'call-mismatch': 'This call does not fit the function: check the number and the types of its arguments.',
  'type-mismatch': 'A value here has a type that does not fit where it is used. Convert it, or change the declaration.',
  'return-missing': 'This function can reach its end without returning a value. Add a return for every case.',
  'static-needed': 'A static method such as main uses something that is not static. Declare that static too.',
  'syntax-wrong': 'The compiler cannot make sense of this line. Its first message, below, says what it expected.',
});

const traits = {
  empty: 'is empty, or holds an empty list or string',
  zero: 'has n = 0, where n is its first number',
  one: 'has n = 1, where n is its first number',
  'all-negative': 'has only negative values',
  negative: 'has a negative number',
  'has-zero': 'has a 0',
  equal: 'has two equal values',
  large: 'has a number above 46,340, whose square does not fit 32 bits',
  real: 'has a number with a fraction',
  capitals: 'has a capital letter',
  spaces: 'has several words on a line',
  even: 'starts with an even number',
  odd: 'starts with an odd number',
};
export type Trait = keyof typeof traits;

export const causesMessages = {
  ...inSource,
  ...inOutput,
  ...inCrash,
  ...inCompiling,
  ...entries('warning', 'samples-only', {
    'failing-inputs-share': ({ trait, among }: { trait: Trait; among: 'test' | 'sample' }) =>
      `In every failing ${among}, and in no passing one, the input ${traits[trait]}. Follow such a case through the program by hand.`,
    'wrong-message-chosen': ({ got, expected }: { got: string; expected: string }) =>
      `Whenever it fails, the program answers ${quote(got)} where ${quote(expected)} is right.`,
    'for-example': ({
      test,
      got,
      expected,
      othersDiffer,
    }: {
      test: string;
      got: string;
      expected: string;
      othersDiffer?: boolean;
    }) =>
      `On test ${test} it gives ${quote(got)} in place of ${quote(expected)}.${othersDiffer ? ' Other tests go wrong in another way.' : ''}`,
  }),
};
