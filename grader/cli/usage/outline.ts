import yargs, { type Argv, type CommandModule } from 'yargs';

export interface Flag {
  /** With its dashes. */
  readonly name: string;
  /** Every spelling that the parser takes, the name included. */
  readonly spellings: readonly string[];
  readonly summary: string;
  readonly takesValue: boolean;
  readonly choices: readonly string[];
}

export interface Positional {
  readonly name: string;
  readonly required: boolean;
  readonly repeats: boolean;
  readonly choices: readonly string[];
}

/** What a command accepts, read from its own declarations so that help, errors and completion cannot fall behind. */
export interface Outline {
  readonly name: string;
  readonly usage: string;
  readonly positionals: readonly Positional[];
  readonly flags: readonly Flag[];
}

/** The parts of yargs that its published types leave out. */
export interface Declarations {
  getOptions(): {
    key: Record<string, unknown>;
    default: Record<string, unknown>;
    defaultDescription: Record<string, string | undefined>;
    alias: Record<string, string[]>;
    choices: Record<string, unknown[]>;
    boolean: string[];
    hiddenOptions: string[];
  };
  usageConfiguration(settings: { 'hide-types': boolean }): void;
  getInternalMethods(): { getUsageInstance(): { getDescriptions(): Record<string, string | undefined> } };
}

export function nameOf(command: CommandModule): string {
  return String(command.command).split(' ')[0] ?? '';
}

export function outlineOf(command: CommandModule): Outline {
  const parser = yargs([]).version(false).help('help', 'Show help').alias('help', 'h');
  (command.builder as (parser: Argv) => Argv)(parser);
  const declarations = parser as unknown as Declarations;
  const { key, alias, choices, boolean, hiddenOptions } = declarations.getOptions();
  const summaries = declarations.getInternalMethods().getUsageInstance().getDescriptions();
  const choicesOf = (name: string): string[] => (choices[name] ?? []).map(String);

  const usage = String(command.command);
  const positionals = [...usage.matchAll(/([<[])([\w-]+)(\.*)/g)].map(([, bracket, name = '', dots]) => ({
    name,
    required: bracket === '<',
    repeats: dots !== '',
    choices: choicesOf(name),
  }));
  const notFlags = [...positionals.map(({ name }) => name), ...Object.values(alias).flat(), ...hiddenOptions];
  const flags = Object.keys(key)
    .filter((name) => !notFlags.includes(name))
    .map((name) => ({
      name: dashed(name),
      spellings: [name, camelCase(name), ...(boolean.includes(name) ? [`no-${name}`] : []), ...(alias[name] ?? [])].map(
        dashed,
      ),
      summary: summaries[name] ?? '',
      takesValue: !boolean.includes(name),
      choices: choicesOf(name),
    }));
  return { name: nameOf(command), usage, positionals, flags };
}

export function findFlag(outline: Outline, word: string): Flag | undefined {
  return outline.flags.find((flag) => flag.spellings.includes(word));
}

/** The words that are neither flags nor their values. */
export function positionalWords(outline: Outline, words: readonly string[]): string[] {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const isPositional = (word: string, index: number): boolean =>
    !word.startsWith('-') && !findFlag(outline, words[index - 1] ?? '')?.takesValue;
  return [...words.slice(0, end).filter(isPositional), ...words.slice(end + 1)];
}

function dashed(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
