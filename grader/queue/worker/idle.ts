/** Makes a function that runs work on a key, and calls `onIdle` once a key has had no work for `idleMs`. */
export function trackIdle<Key>(
  idleMs: number,
  onIdle: (key: Key) => void,
): <Value>(key: Key, work: () => Promise<Value>) => Promise<Value> {
  const states = new Map<Key, { users: number; timer?: NodeJS.Timeout }>();
  return async (key, work) => {
    const state = states.get(key) ?? { users: 0 };
    states.set(key, state);
    clearTimeout(state.timer);
    state.users++;
    try {
      return await work();
    } finally {
      if (--state.users === 0) state.timer = setTimeout(() => states.delete(key) && onIdle(key), idleMs).unref();
    }
  };
}
