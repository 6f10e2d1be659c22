import type { ArgumentsCamelCase, InferredOptionTypes } from 'yargs';
import { marksOptions, textOption } from '../class/options.ts';
import { type Command, defineCommand } from '../command.ts';

const flags = { out: textOption('Also write the files that "grade" writes, to this folder'), ...marksOptions } as const;

export type ReportArguments = ArgumentsCamelCase<{ results: string[] } & InferredOptionTypes<typeof flags>>;

export const reportCommand: Command = defineCommand({
  usage: 'report <results..>',
  summary: 'Show stored results again, or merge shards',
  options: (parser) =>
    parser
      .positional('results', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: 'Folders that "grade" wrote',
      })
      .options(flags)
      .example('$0 report results --format csv', 'Print the marks as CSV')
      .example('$0 report shard-* --out results', 'Merge shards into one set of files')
      .example('$0 report results --gradebook w.csv', "Fill a copy of Moodle's worksheet"),
  run: async (args, signal) => (await import('../class/report.ts')).report(args, signal),
});
