import type { Command } from '../command.ts';

export const runCommand: Command | undefined = undefined;
