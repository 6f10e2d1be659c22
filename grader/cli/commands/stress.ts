import type { Command } from '../command.ts';

export const stressCommand: Command | undefined = undefined;
