import type { Command } from '../command.ts';

export const workerCommand: Command | undefined = undefined;
