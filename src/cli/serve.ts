import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import type { Address } from "../server/serve.js";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the web page, the LangGraph API and MCP over HTTP")
    .option("--port <port>", "0 takes any free one", toPort, 3000)
    .option(
      "--host <address>",
      "0.0.0.0 serves the network, once employees are imported",
      "127.0.0.1",
    )
    .action(async (address: Address) => {
      // With memory to spare, V8 lets the heap reach four times what is in use before it collects.
      setFlagsFromString("--heap-growing-percent=100");
      const { withCore } = await import("./with-core.js");
      const { openToolbox } = await import("../app/toolbox.js");
      const { serve } = await import("../server/serve.js");
      await withCore(async (core) => {
        const url = await serve(core, openToolbox(core), address);
        const stopped = stopRequested();
        console.log(`hrdesk is serving ${core.demo ? "the demo company " : ""}at ${url}`);
        await stopped;
      });
    });
}

/** A second signal finds no listener, and so ends the process at once. */
async function stopRequested(): Promise<void> {
  const heard = new AbortController();
  await Promise.race(
    ["SIGINT", "SIGTERM"].map((name) => once(process, name, { signal: heard.signal })),
  );
  heard.abort();
}

function toPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("It must be 0 to 65535.");
  return Number(text);
}
