import type { Caller, ToolContext } from "./tool.js";

export type CallOptions = { user: Caller } & {
  [Key in Exclude<keyof ToolContext, "user">]?: ToolContext[Key] | undefined;
};

/** A context in which, unless said otherwise, nobody listens and nobody can be asked. */
export function toolContext({ user, requestId, signal, progress, ask }: CallOptions): ToolContext {
  return {
    user,
    requestId,
    signal: signal ?? new AbortController().signal,
    progress: progress ?? (() => {}),
    ask: ask ?? (() => ({ action: "decline" })),
  };
}
