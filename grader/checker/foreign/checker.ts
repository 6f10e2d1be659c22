import type { CheckCase, Checker, CheckOutcome } from '../../model/check.ts';
import type { CheckerSpec } from '../../model/problem.ts';
import type { Tools } from '../tools.ts';
import { callIcpcChecker } from './icpc.ts';
import { infoarenaProtocol } from './infoarena.ts';
import { buildOwnProgram } from './program.ts';
import type { Protocol } from './protocol.ts';
import { callTestlibChecker, testlibUsage } from './testlib.ts';
import { makeWorkspace } from './workspace.ts';

type ForeignSpec = Extract<CheckerSpec, { kind: 'program' }>;

export async function openForeignChecker(spec: ForeignSpec, tools: Tools): Promise<Checker> {
  const program = await buildOwnProgram('checker', spec.source, tools);
  const protocol = protocolOf(spec);

  const run = async (test: CheckCase, signal?: AbortSignal): Promise<CheckOutcome> => {
    const workspace = makeWorkspace();
    try {
      const { args, placement, read } = protocol(test, workspace);
      const { folder, readable } = workspace;
      const outcome = await tools.sandbox.run(program.request(args, { folder, readable, ...placement }), { signal });
      try {
        const failure = program.findFailure(outcome);
        return failure === undefined ? read(outcome) : { verdict: 'JE', message: failure };
      } finally {
        tools.sandbox.release(outcome);
      }
    } finally {
      workspace.remove();
    }
  };

  return {
    async check(test, signal) {
      const outcome = await run(test, signal);
      const refusedArgs = outcome.verdict === 'JE' && test.args.length > 0 && testlibUsage.test(outcome.message);
      return refusedArgs && spec.protocol === 'testlib' ? run({ ...test, args: [] }, signal) : outcome;
    },
    close: async () => {},
  };
}

function protocolOf(spec: ForeignSpec): Protocol<CheckCase> {
  if (spec.protocol === 'infoarena') return infoarenaProtocol(spec.task);
  return { icpc: callIcpcChecker, testlib: callTestlibChecker }[spec.protocol];
}
