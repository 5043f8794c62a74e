import { expect } from "vitest";
import { callerOf } from "../../src/hr/people/callers.js";
import { toolContext } from "../../src/pipeline/tool.js";
import type { testToolbox } from "./toolbox.js";

type Box = Awaited<ReturnType<typeof testToolbox>>;

const toolNamed = ({ toolbox }: Box, name: string) => toolbox.builtIn.find((t) => t.name === name)!;

/** What the caller would be asked to confirm, or the result that the write has without running. */
export async function previewOf(box: Box, as: string, name: string, args: unknown = {}) {
  const context = toolContext({ user: await callerOf(box.core, as) });
  const prepared = await box.toolbox.pipeline.prepare(toolNamed(box, name), args, context);
  return "result" in prepared ? prepared.result : prepared.description;
}

/** Calls a tool, checks its result against its output schema, and words it as the offline model does. */
export async function rendered(box: Box, as: string, name: string, args = {}) {
  const result = await box.call(as, name, args);
  expect(result).toMatchObject({ ok: true });
  const tool = toolNamed(box, name);
  const { ok: _ok, duplicate: _duplicate, ...fields } = result;
  expect(tool.output!.parse(fields)).toEqual(fields);
  return tool.render!(result, args);
}
