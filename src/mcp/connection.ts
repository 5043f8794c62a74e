import {
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  SseError,
} from "@modelcontextprotocol/client";
import { once, queues, within } from "../common/async.js";
import { Pause } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import type { Adapter } from "./adapter.js";
import { connect } from "./handshake.js";
import type { Listed, RemoteCall } from "./listing.js";
import { answering, questionRouter, questionsCapability, type RunningCall } from "./questions.js";
import { getPrompt, readResource, resourceTools } from "./resources.js";
import { FAILURE_HINT, outputOf, unreachable } from "./results.js";
import {
  type Address,
  CALLER_KEY,
  callTimeoutOf,
  type ServerSpec,
  startTimeoutOf,
} from "./settings.js";

const STDERR_KEPT = 600;
/** Time for a child that has not connected yet to end. */
const HANG_UP_MS = 2000;

interface ConnectionEvents {
  onToolsChanged(): void;
  /** It takes no more calls. It may be told more than once. */
  onLost(cause: unknown): void;
  onClosed(): void;
}

/** One session with a server. It is never repaired: after a fault, a new one takes its place. */
export class Connection {
  /** The last that a child wrote to standard error, which usually says why it ended. */
  stderr = "";
  #adapter!: Adapter;
  #connecting: Promise<Adapter> | undefined;
  #listed: Listed[] = [];
  #closed = false;
  readonly #inTurn = queues();
  readonly #handshake = new AbortController();
  readonly #running = new Set<RunningCall>();
  readonly #abandoned = new Map<string, number>();

  constructor(
    private readonly spec: ServerSpec,
    private readonly events: ConnectionEvents,
  ) {}

  async open(address: Address): Promise<Listed[]> {
    this.#connecting = connect(address, {
      signal: this.#handshake.signal,
      onStderr: (text) => (this.stderr = (this.stderr + text).slice(-STDERR_KEPT)),
      onToolsListChanged: this.events.onToolsChanged,
      onElicitation: questionRouter(this.#running, this.#abandoned),
    });
    this.#adapter = await this.#connecting;
    // The adapter does not say when a connection is lost. These are the SDK's own hooks for it.
    const { client } = this.#adapter;
    client.onclose = () => this.#retire(new Error("the connection closed"));
    client.onerror = (error) => {
      if (error instanceof SseError) void this.close();
      else if (error.message.startsWith("SSE stream disconnected"))
        void this.#afterBrokenStream(error);
    };
    return this.#withResourceTools();
  }

  /** One at a time, as a change may be announced while a list is on its way. */
  relist(): Promise<Listed[]> {
    return this.#inTurn("list", async () => {
      // A closed adapter would connect again.
      if (this.#closed) throw new Error("the connection closed");
      await this.#adapter.load();
      return this.#withResourceTools();
    }).catch((error: unknown) => {
      this.#retire(error);
      throw error;
    });
  }

  async #withResourceTools(): Promise<Listed[]> {
    const { client, listed } = this.#adapter;
    const more = await resourceTools(this.spec.name, client);
    this.#listed = [
      ...listed,
      ...more.filter(({ name }) => !listed.some((own) => own.name === name)),
    ];
    return this.#listed;
  }

  /** Whether the server still knows this session. If not, the session is given up. */
  async responds(): Promise<boolean> {
    const options = { timeout: startTimeoutOf(this.spec) };
    const { client } = this.#adapter;
    try {
      await (client.getProtocolEra() === "modern"
        ? client.discover(options)
        : client.ping(options));
    } catch (error) {
      // A server that does not know `ping` has answered all the same.
      if (error instanceof ProtocolError) return true;
      this.#retire(error);
      return false;
    }
    return true;
  }

  async call(call: RemoteCall): Promise<Fields> {
    const pause = new AbortController();
    const signal = AbortSignal.any([call.context.signal, pause.signal]);
    const output = this.#send({ ...call, context: { ...call.context, signal } });
    const running: RunningCall = {
      context: call.context,
      answered: output.then(() => true, isAnswer),
      abort: (reason) => pause.abort(reason),
    };
    this.#running.add(running);
    try {
      return await output;
    } catch (error) {
      pause.signal.throwIfAborted();
      if (error instanceof Pause || error instanceof ToolError) throw error;
      if (signal.aborted) {
        this.#abandoned.set(call.context.user.id, Date.now());
        // It may be the one tool that is slow, or the whole server that hangs.
        void this.responds();
      } else if (!isAnswer(error)) this.#retire(error);
      throw explainFailure(error, this.spec.name, call.write);
    } finally {
      this.#running.delete(running);
    }
  }

  async #send(call: RemoteCall): Promise<Fields> {
    const { spec } = this;
    const { client } = this.#adapter;
    const { context } = call;
    const { reaches } = checkListed(this.#listed, spec.name, call);
    const { id, name, roles, timeZone, today } = context.user;
    const identity = spec.settings.passIdentity && {
      [CALLER_KEY]: { id, name, roles, timeZone, today },
    };
    const meta = { ...questionsCapability(client), ...identity };
    const request = answering(context, meta, {
      signal: context.signal,
      // The pipeline keeps the time. This only lifts the SDK's own limit.
      timeout: 2 * callTimeoutOf(spec),
      // People share a connection, so nothing may come from the SDK's cache.
      cacheMode: "bypass",
      onprogress: ({ message, progress, total }) =>
        context.progress(message ?? (total ? `${progress} of ${total}` : `${progress}`)),
    });
    if (reaches === "resources") return readResource(client, request, call.args);
    if (reaches === "prompts") return getPrompt(client, request, call.args);
    return outputOf(await this.#adapter.call(call, request), spec.settings.trusted ?? false);
  }

  /** The stream may be the one that announces changes, or one on which a call awaits its result. */
  async #afterBrokenStream(cause: Error): Promise<void> {
    this.#retire(cause);
    if (this.#running.size > 0 && !(await this.responds())) await this.close();
  }

  /** Lets the calls that are running finish, then closes. */
  #retire(cause: unknown): void {
    this.events.onLost(cause);
    void Promise.all([...this.#running].map((call) => call.answered)).then(this.close);
  }

  readonly close = once(async (): Promise<void> => {
    this.events.onLost(new Error("the connection closed"));
    this.#closed = true;
    if (!this.#adapter) this.#handshake.abort();
    const closed = this.#connecting?.then((adapter) => adapter.close()).catch(() => {});
    await (this.#adapter ? closed : within(HANG_UP_MS, closed));
    this.events.onClosed();
  });
}

/** The call was planned on a list that connecting may just have replaced. */
function checkListed(listing: Listed[], server: string, { name, write }: RemoteCall): Listed {
  const listed = listing.find((tool) => tool.name === name && !tool.defect);
  if (!listed)
    throw new ToolError("unknown_tool", `${server} no longer has ${name}.`, "Use another tool.");
  if (write || listed.readOnly) return listed;
  throw new ToolError(
    "rejected",
    `${name} now needs confirmation, so it did not run.`,
    "Call it again.",
  );
}

function isAnswer(error: unknown): boolean {
  return error instanceof ProtocolError || error instanceof ToolError;
}

/** What a call that got no result means. Only a clear refusal shows that a write did not happen. */
function explainFailure(error: unknown, server: string, write: boolean): ToolError {
  const answered = error instanceof ProtocolError;
  if (answered && (!write || error.code !== ProtocolErrorCode.InternalError)) {
    const code = error.code === ProtocolErrorCode.InvalidParams ? "invalid_arguments" : "rejected";
    return new ToolError(code, error.message, FAILURE_HINT, { details: error.data });
  }
  const turnedAway = error instanceof SdkHttpError && error.status < 500;
  if (!write || turnedAway) return unreachable(server);
  return new ToolError(
    "outcome_unknown",
    `This was sent to ${server}, which failed before it said whether it went through.`,
    "Do not send it again. Check with a read tool, or ask the user to check, before any new attempt.",
    answered ? { details: error.message } : {},
  );
}
