import type { Argv, CommandModule } from 'yargs';
import type { Declarations } from './outline.ts';

/**
 * The same command, with help for 80 columns. Choices and defaults are words in a flag's description, in place of tags
 * such as `[boolean] [default: false]`, and an example has a whole line, so that it can be copied.
 */
export function withPlainHelp(command: CommandModule): CommandModule {
  const builder = (parser: Argv): Argv => {
    const examples: string[] = [];
    const example = (line: string, purpose: string): Argv => {
      examples.push(`  ${line.replace('$0', 'grader')}${purpose ? `\n      ${purpose}` : ''}`);
      return parser;
    };
    const notes: string[] = [];
    const epilogue = (text: string): Argv => {
      notes.push('', text);
      return parser;
    };
    const finish = parser.epilogue.bind(parser);
    (command.builder as (parser: Argv) => Argv)(Object.assign(parser, { example, epilogue, epilog: epilogue }));
    describeValues(parser as unknown as Declarations);
    return finish(['Examples:', ...examples, ...notes].join('\n'));
  };
  return { ...command, builder };
}

function describeValues(declarations: Declarations): void {
  declarations.usageConfiguration({ 'hide-types': true });
  const { key, choices, default: defaults, defaultDescription } = declarations.getOptions();
  const descriptions = declarations.getInternalMethods().getUsageInstance().getDescriptions();
  for (const name of Object.keys(key)) {
    const value = defaults[name];
    const usual = ['string', 'number'].includes(typeof value) ? value : undefined;
    const shown = Array.isArray(value) ? undefined : (defaultDescription[name] ?? usual);
    if (choices[name]) descriptions[name] += `: ${choices[name].join(', ')}`;
    if (shown !== undefined) descriptions[name] += ` (default: ${shown})`;
  }
}
