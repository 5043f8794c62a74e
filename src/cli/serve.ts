import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { Argument, type Command, InvalidArgumentError } from "commander";
import pc from "picocolors";
import type { Address } from "../server/serve.js";
import { printable } from "./terminal.js";
import { withCore } from "./with-core.js";

const MARKS = { ok: pc.green("ok  "), warning: pc.yellow("warn"), failed: pc.red("FAIL") };

export function addServeCommands(program: Command): void {
  program
    .command("mcp")
    .description("serve the company calendar, or one person's HR tools, to an MCP host over stdio")
    .addArgument(new Argument("<server>").choices(["calendar", "hr"]))
    .option("--as <id>", "the employee whom it answers for")
    .action(async (server: "calendar" | "hr", options: { as?: string }) => {
      const { serveOverStdio } = await import("../app/mcp-servers/stdio.js");
      await serveOverStdio(server, options.as);
    });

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
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be 0 to 65535.");
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description(
      "check the configuration, the database, each MCP server, the model and the encoder",
    )
    .option("--json", "print the findings as JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const { examine } = await import("../app/doctor.js");
      const findings = await examine();
      if (json) console.log(JSON.stringify(findings, null, 2));
      for (const { status, subject, detail } of json ? [] : findings) {
        console.log(`${MARKS[status]} ${pc.bold(subject)}: ${printable(detail)}`);
      }
      if (findings.some(({ status }) => status === "failed")) process.exitCode = 1;
    });
}
