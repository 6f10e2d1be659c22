import type { Command } from '../command.ts';

export const newCommand: Command | undefined = undefined;
