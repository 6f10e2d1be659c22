import type { Command } from '../command.ts';

export const checkCommand: Command | undefined = undefined;
