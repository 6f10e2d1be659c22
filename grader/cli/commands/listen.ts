import type { Command } from '../command.ts';

export const listenCommand: Command | undefined = undefined;
