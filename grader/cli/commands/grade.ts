import type { ArgumentsCamelCase, InferredOptionTypes } from 'yargs';
import { marksOptions, shardOption, textOption } from '../class/options.ts';
import { type Command, defineCommand } from '../command.ts';
import { judgingOptions } from '../options.ts';
import { queueOption } from '../queue-option.ts';

const flags = {
  out: { ...textOption('Folder for results, reports and feedback'), default: 'results' },
  'dry-run': { type: 'boolean', default: false, describe: 'Only show which file goes with which problem' },
  roster: textOption('List of the class; those who handed in nothing are MISSING'),
  exclude: {
    ...textOption('Leave out files that match this path or glob; may be repeated'),
    coerce: (value: string | string[]): string[] => [value].flat(),
  },
  'zip-encoding': textOption("Code page of a zip's names that are not Unicode, as in cp852"),
  ...marksOptions,
  force: { type: 'boolean', default: false, describe: 'Judge again what has not changed' },
  debug: { type: 'boolean', default: false, describe: 'Put the line that crashed in the feedback' },
  shard: shardOption,
  queue: queueOption,
  'allow-unsandboxed': { type: 'boolean', default: false, describe: 'Run submissions where there is no sandbox' },
  ...judgingOptions,
} as const;

export type GradeArguments = ArgumentsCamelCase<
  { problems: string; submissions: string } & InferredOptionTypes<typeof flags>
>;

export const gradeCommand: Command = defineCommand({
  usage: 'grade [problems] [submissions]',
  summary: 'Grade a class, from a folder or a zip',
  options: (parser) =>
    parser
      .positional('problems', { type: 'string', default: 'problems', describe: 'One problem, or a folder of them' })
      .positional('submissions', { type: 'string', default: 'submissions', describe: "The class's folder or zip" })
      .options(flags)
      .example('$0 grade problems class.zip --dry-run', 'See whose file is whose')
      .example('$0 grade problems class.zip', 'Grade it into results/')
      .example('$0 grade --shard 1/4 --min-score 60', 'Grade a quarter of the class in CI'),
  run: async (args, signal) => (await import('../class/grade.ts')).grade(args, signal),
});
