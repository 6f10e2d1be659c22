import type { Command } from '../command.ts';

export const gradeCommand: Command | undefined = undefined;
