import type { QuickJSSyncVariant } from "quickjs-emscripten-core";

const TIME_LIMIT_MS = 200;
const STACK_BYTES = 256 * 1024;
const PAGES_PER_MB = 16;

// Node has it, but its types come only with the browser's.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

export type Outcome = { value: unknown } | { error: string } | { overLimit: true };

/** Runs code in QuickJS, which is given nothing of the host. */
export type Sandbox = (code: string) => Outcome;

/** `prelude` is trusted, and runs once with no time limit. */
export async function openSandbox(prelude: string): Promise<Sandbox> {
  const [{ newQuickJSWASMModuleFromVariant, newVariant }, build] = await Promise.all([
    import("quickjs-emscripten-core"),
    import("@jitl/quickjs-wasmfile-release-sync"),
  ]);
  // QuickJS's own memory limit misses large allocations. The size of its memory cannot be passed.
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_PER_MB,
    maximum: 32 * PAGES_PER_MB,
  });
  const variant = newVariant(build.default as unknown as QuickJSSyncVariant, { wasmMemory });
  const context = (await newQuickJSWASMModuleFromVariant(variant)).newContext();
  context.runtime.setMaxStackSize(STACK_BYTES);
  context.unwrapResult(context.evalCode(prelude, "prelude.js", { type: "global" })).dispose();

  return (code) => {
    const deadline = performance.now() + TIME_LIMIT_MS;
    context.runtime.setInterruptHandler(() => performance.now() > deadline);
    const result = context.evalCode(code, "expression.js", { type: "global" });
    context.runtime.removeInterruptHandler();
    if (!result.error) return { value: result.value.consume(context.dump) };
    const error = result.error.consume(context.dump) as Partial<Error> | null;
    // Out of memory, QuickJS may have no room even for the error.
    const byQuickJs = !error?.message || error.name === "InternalError";
    return byQuickJs ? { overLimit: true } : { error: String(error.message) };
  };
}
