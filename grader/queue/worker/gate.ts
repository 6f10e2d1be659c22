/** Lets work through in order of arrival: side by side, but for work that must be alone. */
export function createGate(): <Value>(mode: 'shared' | 'alone', work: () => Promise<Value>) => Promise<Value> {
  const unfinished = new Set<Promise<unknown>>();
  let lastAlone: Promise<unknown> = Promise.resolve();
  return (mode, work) => {
    const value = (mode === 'alone' ? Promise.all(unfinished) : lastAlone).then(work);
    const finished: Promise<unknown> = Promise.allSettled([value]).then(() => unfinished.delete(finished));
    unfinished.add(finished);
    if (mode === 'alone') lastAlone = finished;
    return value;
  };
}
