import { once } from 'node:events';

/** Gathers the rows of a fast run into few writes. */
export interface Printer {
  print(lines: readonly string[]): void;
  flush(): void;
}

const gatherMs = 30;

export function createPrinter(): Printer {
  let pending = '';
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (pending !== '') process.stdout.write(pending);
    pending = '';
  };
  return {
    print: (lines) => {
      for (const line of lines) pending += `${line}\n`;
      timer ??= setTimeout(flush, gatherMs);
    },
    flush,
  };
}

export async function printPieces(pieces: Iterable<string | Uint8Array>): Promise<void> {
  for (const piece of pieces) {
    if (process.stdout.destroyed) return;
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain').catch(() => undefined);
  }
}
