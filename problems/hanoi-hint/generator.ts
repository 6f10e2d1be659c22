import { defineGenerator } from 'hanoi-grader/sdk';
import { legendN } from '../_shared/rules.ts';

export default defineGenerator((random) => {
  const places = random.array(random.int(1, legendN), () => random.int(1, 3));
  return `${places.length}\n${places.join(' ')}\n`;
});
