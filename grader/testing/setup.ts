import fc from 'fast-check';

fc.configureGlobal({ seed: 1883 });

// The command under test must not write to a real job's summary, nor take its colours from the terminal.
for (const name of ['GITHUB_ACTIONS', 'GITHUB_STEP_SUMMARY', 'GRADER_QUEUE_URL', 'FORCE_COLOR', 'NO_COLOR']) {
  delete process.env[name];
}
