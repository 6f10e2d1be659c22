const manyTests = 500;
const usualBudget = 66 * 1024;

/**
 * Node 20 optimises every function that a few hundred tests pass through, and spends more CPU on that than on the
 * tests: time that a busy core must take from the runs. While `work` lasts it waits longer, which a checker's hot loop
 * still outruns in milliseconds. Later versions have no such setting, and wait for more calls by themselves.
 */
export async function withPatientCompiler<Value>(testCount: number, work: () => Promise<Value>): Promise<Value> {
  if (testCount < manyTests || !process.versions.v8.startsWith('11.3.')) return work();
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(`--interrupt-budget=${64 * usualBudget}`);
  try {
    return await work();
  } finally {
    // Bytecode that is saved under other settings is of no use to the next start.
    setFlagsFromString(`--interrupt-budget=${usualBudget}`);
  }
}
