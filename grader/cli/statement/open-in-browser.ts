import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';

/** An opener that is still running after this long has become the browser. */
const patienceMs = 1500;

/** Resolves to whether a browser seems to have started. The browser outlives this process. */
export async function openInBrowser(file: string): Promise<boolean> {
  for (const [program = '', ...args] of openersOf(file, process.env, process.platform)) {
    const child = execa(program, args, { stdio: 'ignore', detached: true, cleanup: false, reject: false });
    const timer = new AbortController();
    const stillRunning = sleep(patienceMs, true, { signal: timer.signal });
    const started = await Promise.race([child.then(({ failed }) => !failed), stillRunning]);
    timer.abort();
    child.unref();
    if (started) return true;
  }
  return false;
}

/** The commands to try, in order. */
export function openersOf(
  file: string,
  env: Readonly<Record<string, string | undefined>>,
  platform: string,
): string[][] {
  const address = pathToFileURL(file).href;
  if (env.BROWSER === 'none') return [];
  const chosen = env.BROWSER ? [[env.BROWSER, address]] : [];
  if (platform === 'darwin') return [...chosen, ['open', file]];
  if (platform === 'win32') return [...chosen, ['rundll32', 'url.dll,FileProtocolHandler', file]];
  // Without a display, xdg-open would start a text browser, which cannot show the page.
  const desktop = env.DISPLAY || env.WAYLAND_DISPLAY ? [['xdg-open', address]] : [];
  return [...chosen, ...(env.WSL_DISTRO_NAME ? [['wslview', file]] : []), ...desktop];
}
