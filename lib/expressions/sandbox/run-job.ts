import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule, Scope } from 'quickjs-emscripten';
import { MAX_BYTES_PER_STEP, megabytes } from '@/lib/engine/limits';
import { installConsole, installData, installDates, installIntl } from './guest-globals';
import { runProgram } from './guest-run';
import type { Fault, Host, Job } from './protocol';

const MAX_STACK_BYTES = 256 * 1024;
const USER_FILE = 'user-code';

const GUEST_MAIN = `(host, scopeJson, mode, ...functions) => {
  const scope = JSON.parse(scopeJson);
  (${installConsole})(host);
  (${installIntl})(host);
  (${installDates})(host, scope.now);
  return (${runProgram})(host, (${installData})(scope), mode, functions);
}`;

class GuestError extends Error {
  readonly thrown: unknown;

  constructor(thrown: unknown) {
    super();
    this.thrown = thrown;
  }
}

/**
 * Runs a job in a runtime of its own, so that nothing one job does can be seen by the next.
 * Disposing of `handles` frees that runtime.
 */
export function runJob(
  quickJs: QuickJSWASMModule,
  job: Job,
  host: Host,
  handles: Scope,
): { results?: string; fault?: Fault } {
  const runtime = handles.manage(quickJs.newRuntime({ maxStackSizeBytes: MAX_STACK_BYTES }));
  const vm = handles.manage(runtime.newContext());
  const take = (result: { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle }) => {
    if (result.error) throw new GuestError(result.error.consume(vm.dump));
    return handles.manage(result.value);
  };

  try {
    const functions = job.sources.map((source, index) => {
      host.at(index, -1);
      // The source starts on the first line, so that line numbers are the author's.
      const code = job.mode === 'expressions' ? `() => (${source}\n)` : `(async function () {${source}\n})`;
      return take(vm.evalCode(code, USER_FILE, { type: 'global' }));
    });
    const main = take(vm.evalCode(GUEST_MAIN, 'sandbox', { type: 'global' }));
    const args = [exposeHost(vm, host), vm.newString(job.scope), vm.newString(job.mode)];
    const promise = take(
      vm.callFunction(main, vm.undefined, ...args.map((arg) => handles.manage(arg)), ...functions),
    );
    runtime.executePendingJobs().dispose();

    const state = vm.getPromiseState(promise);
    if (state.type === 'pending') {
      return { fault: { message: 'It awaits a promise that nothing will ever resolve.' } };
    }
    const results = vm.getString(take(state));
    if (results.length <= 2 * MAX_BYTES_PER_STEP) return { results };
    return {
      fault: { message: `It gave more than ${megabytes(MAX_BYTES_PER_STEP)} of data. Return less.` },
    };
  } catch (error) {
    if (error instanceof GuestError) return { fault: describeThrown(error.thrown) };
    throw error;
  }
}

function exposeHost(vm: QuickJSContext, host: Host): QuickJSHandle {
  const functions: Record<keyof Host, (a: QuickJSHandle, b: QuickJSHandle) => QuickJSHandle | undefined> = {
    log: (line) => void host.log(vm.getString(line)),
    at: (source, itemIndex) => void host.at(vm.getNumber(source), vm.getNumber(itemIndex)),
    luxonSource: () => vm.newString(host.luxonSource()),
    intl: (call) => vm.newString(host.intl(vm.getString(call))),
  };
  const object = vm.newObject();
  for (const [name, implementation] of Object.entries(functions)) {
    vm.newFunction(name, implementation).consume((handle) => vm.setProp(object, name, handle));
  }
  return object;
}

function describeThrown(thrown: unknown): Fault {
  const { name, message, stack } = Object(thrown);
  if (typeof message !== 'string') {
    return { message: typeof thrown === 'string' ? thrown : `It threw ${JSON.stringify(thrown)}.` };
  }
  const line = new RegExp(`${USER_FILE}:(\\d+)`).exec(String(stack))?.[1];
  return {
    message: name && name !== 'Error' ? `${name}: ${message}` : message,
    line: line ? Number(line) : undefined,
  };
}
