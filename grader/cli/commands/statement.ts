import { defineCommand } from '../command.ts';
import { last } from '../options.ts';

export const statementCommand = defineCommand({
  usage: 'statement <problem>',
  summary: "Write a problem's statement as one HTML page",
  options: (parser) =>
    parser
      .positional('problem', { type: 'string', demandOption: true, describe: 'A name, a folder or a zip' })
      .options({
        out: {
          type: 'string',
          requiresArg: true,
          coerce: last,
          describe: 'The file to write. Without it: standard output if that is redirected, else NAME-statement.html',
        },
        editorial: { type: 'boolean', default: true, describe: 'Include it, folded; --no-editorial leaves it out' },
        open: { type: 'boolean', default: false, describe: 'Write a file, and show it in the browser' },
      })
      .example('grader statement hanoi-classic --open', 'Play the game')
      .example('grader statement ./sum --no-editorial', 'Make a page to hand out'),
  run: async ({ problem, out, open, editorial }, signal) => {
    const { writeStatement } = await import('../statement/write.ts');
    return writeStatement(problem, { out, open, editorial }, signal);
  },
});
