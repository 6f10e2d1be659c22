import type { Command } from '../command.ts';

export const verifyCommand: Command | undefined = undefined;
