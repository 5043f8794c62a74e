import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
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

/** Runs inside the sandbox, after decimal.js. It defines what `compile` calls. */
const ARITHMETIC = `
const Exact = Decimal.clone({ precision: 50, rounding: Decimal.ROUND_HALF_UP, minE: -100, maxE: 29 });
const fail = (message) => { throw new RangeError(message); };
const real = (x) =>
  x.isFinite() ? x : fail(x.isNaN() ? "It has no real value." : "A number in it is over 30 digits long.");
// The last digits hold only the error of a division: 1 / 3 * 3 is 1.
const settle = (x) => x.toDecimalPlaces(20);

const number = (digits) => real(new Exact(digits));
const add = (x, y) => real(x.plus(y));
const subtract = (x, y) => real(x.minus(y));
const multiply = (x, y) => real(x.times(y));
const divide = (x, y) => (settle(y).isZero() ? fail("It divides by zero.") : real(x.div(y)));
const remainder = (x, y) => subtract(x, y.times(trunc(divide(x, y))));
const addShare = (x, share) => add(x, x.times(share));
const subtractShare = (x, share) => subtract(x, x.times(share));
const negate = (x) => x.neg();
const percent = (x) => x.div(100);
const pow = (x, y) => real(x.pow(y));
const sqrt = (x) => real(x.sqrt());
const abs = (x) => x.abs();
const floor = (x) => settle(x).floor();
const ceil = (x) => settle(x).ceil();
const trunc = (x) => settle(x).trunc();
const min = (...values) => Exact.min(...values);
const max = (...values) => Exact.max(...values);
const sum = (...values) => values.reduce((x, y) => add(x, y));
const avg = (...values) => sum(...values).div(values.length);
const round = (x, places = number(0)) =>
  places.isInteger() && places.abs().lte(10)
    ? settle(x).toNearest(Exact.pow(10, places.neg()))
    : fail("round takes a whole number of decimal places, from -10 to 10.");

const answer = (x) => {
  const shown = settle(x).toDecimalPlaces(10);
  return { result: shown.toFixed(), rounded: !shown.eq(settle(x)) };
};
`;

export async function decimalPrelude(): Promise<string> {
  const library = await readFile(createRequire(import.meta.url).resolve("decimal.js"), "utf8");
  return `${library};${ARITHMETIC}`;
}
