import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Turn } from "../../src/index.js";

export interface Request {
  as: string;
  threadId: string;
  message?: string;
  requestId?: string;
  decisions?: Record<string, "approve" | "reject">;
  stopAfterMs?: number;
}

/** `error` is "killed" when the process died first, and "stopped" when the user stopped it. */
export type Response = { turn?: Turn; error?: string };

/** Keeps one helpdesk process running, however often it is killed. */
export class Host {
  kills = 0;
  #ready: Promise<ChildProcess> | undefined;
  #waiting = new Map<number, (response: Response) => void>();
  #nextId = 0;

  constructor(
    private readonly env: Record<string, string>,
    private readonly effects: string,
  ) {}

  async send(request: Request, killAfterMs?: number): Promise<Response> {
    const child = await (this.#ready ??= this.#start());
    const id = this.#nextId++;
    if (killAfterMs !== undefined) setTimeout(() => child.kill("SIGKILL"), killAfterMs);
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      child.send({ id, ...request }, () => {});
    });
  }

  async stop() {
    const child = await this.#ready;
    if (child?.connected) child.disconnect();
  }

  async #start() {
    const child = fork("bench/chaos/worker.ts", [this.effects], {
      env: this.env,
      execArgv: ["--import", "tsx"],
    });
    child.on("exit", () => {
      this.kills++;
      this.#ready = undefined;
      for (const resolve of this.#waiting.values()) resolve({ error: "killed" });
      this.#waiting.clear();
    });
    await once(child, "message");
    child.on("message", ({ id, ...response }) => {
      this.#waiting.get(id)?.(response);
      this.#waiting.delete(id);
    });
    return child;
  }
}
