import { chalkStderr } from 'chalk';

export interface Progress {
  update(done: number, total: number): void;
  /** Makes way for other text. The next update draws the bar again. */
  clear(): void;
}

type Output = Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> & { write(text: string): unknown };

const redrawMs = 100;
const logEveryMs = 10_000;

/** One line that is drawn over on a terminal. In a log, a plain line now and then. */
export function createProgress(
  output: Output = process.stderr,
  now: () => number = Date.now,
  term = process.env.TERM,
): Progress {
  const isLive = output.isTTY && term !== 'dumb';
  let [startedAt, shownAt, isDrawn] = [0, 0, false];
  const clear = (): void => {
    if (isDrawn) output.write('\r\x1b[K');
    isDrawn = false;
  };
  const update = (done: number, total: number): void => {
    if (done === 0) [startedAt, shownAt] = [now(), isLive ? -redrawMs : now()];
    if (total === 0 || (done < total && now() - shownAt < (isLive ? redrawMs : logEveryMs))) return;
    shownAt = now();
    const text = ` ${done}/${total}${describeWait(done, total, shownAt - startedAt)}`;
    const width = Math.max(5, Math.min(30, (output.columns || 80) - 45));
    const filled = Math.floor((width * done) / total);
    const bar = `Judging ${chalkStderr.green('█'.repeat(filled))}${chalkStderr.dim('░'.repeat(width - filled))}${text}`;
    output.write(isLive ? `\r${bar}\x1b[K` : `${bar}\n`);
    isDrawn = isLive;
  };
  return { update, clear };
}

function describeWait(done: number, total: number, elapsedMs: number): string {
  if (done < 3 || done === total || elapsedMs < 3000) return '';
  const seconds = Math.ceil(((total - done) * elapsedMs) / done / 1000);
  return `, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}
