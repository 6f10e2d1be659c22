import { type Command, defineCommand } from '../command.ts';
import { judgingOptions, limitOverrides } from '../options.ts';

export const verifyCommand: Command = defineCommand({
  usage: 'verify [problem..]',
  summary: 'Prove a problem sound',
  options: (parser) =>
    parser
      .positional('problem', {
        type: 'string',
        array: true,
        describe: 'A problem, or a folder or zip of them',
        defaultDescription: './problems, or else this folder',
      })
      .options({
        format: {
          choices: ['terminal', 'json'] as const,
          default: 'terminal' as const,
          requiresArg: true,
          describe: 'What goes to standard output',
        },
        jobs: judgingOptions.jobs,
        'time-limit': judgingOptions['time-limit'],
        'memory-limit': judgingOptions['memory-limit'],
      })
      .example('$0 verify guess', 'Check one problem')
      .example('$0 verify ./contest.zip', 'Check every package of a contest'),
  async run(args, signal) {
    const { verify } = await import('../verify/main.ts');
    const { problem: names = [], format, jobs } = args;
    return verify({ names, json: format === 'json', jobs, limits: limitOverrides(args) }, signal);
  },
});
