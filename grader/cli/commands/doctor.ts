import type { Command } from '../command.ts';

export const doctorCommand: Command | undefined = undefined;
