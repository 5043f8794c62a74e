import {
  type Client,
  ProtocolError,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { once } from "../common/async.js";
import { Pause } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import type { Address } from "./address.js";
import { explainFailure, type RemoteCall, send } from "./call.js";
import { connect } from "./connect.js";
import { libraryTools } from "./library.js";
import { mendToolList } from "./mend-list.js";
import { questionRouter, type RunningCall } from "./questions.js";
import { type Listed, type ServerSpec, startTimeoutOf } from "./settings.js";
import { within } from "./within.js";

const STDERR_KEPT = 600;
const GOODBYE_MS = 300;

export interface ConnectionEvents {
  onToolsChanged(): void;
  /** It takes no more calls. It may be told more than once. */
  onLost(cause: unknown): void;
  onClosed(): void;
}

/** One session with a server. It is never repaired: after a fault, a new one takes its place. */
export class Connection {
  /** The last that a child wrote to standard error, which usually says why it ended. */
  stderr = "";
  #client!: Client;
  readonly #transports: Transport[] = [];
  readonly #running = new Set<RunningCall>();
  readonly #abandoned = new Map<string, number>();
  #closed = false;

  constructor(
    private readonly spec: ServerSpec,
    private readonly events: ConnectionEvents,
  ) {}

  async open(address: Address): Promise<void> {
    this.#client = await connect(this.spec.name, address, {
      beforeHandshake: (client, transport) => this.#prepare(client, transport),
      onToolsChanged: this.events.onToolsChanged,
    });
    this.#client.onclose = () => this.#retire(new Error("the connection closed"));
    this.#client.onerror = (error) => {
      if (error instanceof SseError) void this.close();
      else if (error.message.startsWith("SSE stream disconnected"))
        void this.#afterBrokenStream(error);
    };
  }

  #prepare(client: Client, transport: Transport): void {
    if (this.#closed) throw new Error("the connection closed");
    this.#transports.push(transport);
    transport.onmessage = mendToolList;
    const answer = questionRouter(this.#running, this.#abandoned);
    client.registerCapabilities({ elicitation: { form: {} } });
    client.setRequestHandler("elicitation/create", ({ params }) => answer(params));
    if (!(transport instanceof StdioClientTransport)) return;
    transport.stderr?.on("data", (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk.toString()).slice(-STDERR_KEPT);
    });
  }

  async list(): Promise<Listed[]> {
    const client = this.#client;
    try {
      const [own, library] = await Promise.all([
        client.getServerCapabilities()?.tools &&
          client.listTools(undefined, { cacheMode: "bypass" }),
        libraryTools(this.spec.name, client),
      ]);
      const tools = own?.tools ?? [];
      return [...tools, ...library.filter(({ name }) => !tools.some((tool) => tool.name === name))];
    } catch (error) {
      this.#retire(error);
      throw error;
    }
  }

  /** Whether the server still knows this session. If not, the session is given up. */
  async responds(): Promise<boolean> {
    const options = { timeout: startTimeoutOf(this.spec) };
    try {
      await (this.#client.getProtocolEra() === "modern"
        ? this.#client.discover(options)
        : this.#client.ping(options));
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
    const output = send(this.#client, this.spec, { ...call, context: { ...call.context, signal } });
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
      throw explainFailure(error, this.spec, call);
    } finally {
      this.#running.delete(running);
    }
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
    await Promise.allSettled(this.#transports.map(hangUp));
    this.events.onClosed();
  });
}

function isAnswer(error: unknown): boolean {
  return error instanceof ProtocolError || error instanceof ToolError;
}

async function hangUp(transport: Transport): Promise<void> {
  if (transport instanceof StreamableHTTPClientTransport) {
    await within(
      GOODBYE_MS,
      transport.terminateSession().catch(() => {}),
    );
  }
  await transport.close();
}
