import { defineGenerator } from 'hanoi-grader/sdk';
import { maxN } from './rules.ts';

export default defineGenerator((random) => `${random.int(1, maxN)}\n`);
