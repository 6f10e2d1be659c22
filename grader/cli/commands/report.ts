import type { Command } from '../command.ts';

export const reportCommand: Command | undefined = undefined;
