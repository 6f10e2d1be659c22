/** Waits for a last step that needs Redis, but not for a Redis that is gone. Its failure is ignored. */
export async function tryWithin(limitMs: number, step: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((resolve) => {
    timer = setTimeout(resolve, limitMs);
  });
  await Promise.race([step.catch(() => {}), limit]);
  clearTimeout(timer);
}
