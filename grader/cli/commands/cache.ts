import type { Command } from '../command.ts';

export const cacheCommand: Command | undefined = undefined;
