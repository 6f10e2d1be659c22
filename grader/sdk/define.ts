import type { Judgement } from './judgement.ts';
import type { Random } from './random.ts';
import type { Reader } from './reader.ts';

export interface ValidatorContext {
  readonly input: Reader;
  /** The arguments that the problem gives for this test. */
  readonly args: readonly string[];
}

export interface CheckerContext extends ValidatorContext {
  /** What the submission wrote. A failed read of it, or leaving part of it unread, is the submission's fault. */
  readonly output: Reader;
  /** Empty when the test has no answer. */
  readonly answer: Reader;
}

export interface InteractorContext extends CheckerContext {
  /** Sends the values to the submission at once, as one line with spaces between them. */
  send(...values: readonly (string | number | bigint)[]): void;
}

/** What a module exports as its default. The role lets the grader name a file that was put to the wrong use. */
export interface Definition<Role extends string, Run> {
  readonly role: Role;
  readonly run: Run;
}

type Awaitable<Value> = Value | Promise<Value>;

export type Check = (context: CheckerContext) => Awaitable<Judgement>;
export type Interact = (context: InteractorContext) => Awaitable<Judgement>;
export type Validate = (context: ValidatorContext) => Awaitable<Judgement | undefined> | Awaitable<void>;
export type Generate = (random: Random, args: readonly string[]) => Awaitable<string>;

export function defineChecker(run: Check): Definition<'checker', Check> {
  return { role: 'checker', run };
}

/** Reads of `output` wait until the submission has written what they need. */
export function defineInteractor(run: Interact): Definition<'interactor', Interact> {
  return { role: 'interactor', run };
}

/** The input is valid when all of it was read and `reject` was not returned. */
export function defineValidator(run: Validate): Definition<'validator', Validate> {
  return { role: 'validator', run };
}

/** Returns the text of one input. Every choice should come from `random`, so that it can be repeated and shrunk. */
export function defineGenerator(run: Generate): Definition<'generator', Generate> {
  return { role: 'generator', run };
}
