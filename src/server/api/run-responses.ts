import type { Context } from "hono";
import { stream } from "hono/streaming";
import type { Log } from "../../common/log.js";
import { toRefusal } from "../refusals.js";
import type { RunEvent } from "./live-run.js";
import type { RunEvents } from "./runner.js";
import { type ClientMode, isWanted } from "./stream-modes.js";
import { sendJson, toJson } from "./wire.js";

// Proxies close a connection that has been silent for a minute or so.
const HEARTBEAT_MS = 15_000;

/** The run as server-sent events. */
export function sendEvents(c: Context, events: RunEvents, modes: ClientMode[], log: Log): Response {
  c.header("Content-Type", "text/event-stream");
  // Without this, nginx holds the tokens back until the answer is complete.
  c.header("X-Accel-Buffering", "no");
  return stream(c, async (body) => {
    const heartbeat = setInterval(() => void body.write(": heartbeat\n\n"), HEARTBEAT_MS);
    try {
      for await (const batch of events) {
        if (body.aborted) return;
        const wanted = batch.filter((event) => isWanted(event, modes));
        if (wanted.length > 0) await body.write(wanted.map(frame).join(""));
      }
    } catch (error) {
      const data = { error: "Error", message: toRefusal(error, log).message };
      await body.write(frame({ event: "error", data }));
    } finally {
      clearInterval(heartbeat);
    }
  });
}

function frame({ id, event, data }: RunEvent): string {
  return `event: ${event}\ndata: ${toJson(data)}\n${id === undefined ? "" : `id: ${id}\n`}\n`;
}

/** The run's last values, or its error where LangGraph's clients look for one. */
export async function sendOutcome(c: Context, events: RunEvents): Promise<Response> {
  let outcome: unknown = {};
  for await (const batch of events) {
    for (const { event, data } of batch) {
      if (event === "values") outcome = data;
      if (event === "error") outcome = { __error__: data };
    }
  }
  return sendJson(c, outcome);
}
