import type { Command } from '../command.ts';

export const statementCommand: Command | undefined = undefined;
