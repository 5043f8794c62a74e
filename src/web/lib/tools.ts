import { createContext, use, useRef, useState } from "react";
import useSWR, { type SWRConfiguration, type SWRResponse, useSWRConfig } from "swr";
import type { Fields } from "../../common/json.js";
import type { ToolOutputs } from "../../hr/index.js";
import type { Prepared } from "../../pipeline/pipeline.js";
import type { ToolFailure, ToolResult, ToolSuccess } from "../../pipeline/result.js";
import { newId, post } from "./http.js";

/** The tool said no, in words fit to show. */
export class Refusal extends Error {
  constructor(readonly result: ToolFailure) {
    super(result.error);
  }
}

export function isMissing(error: unknown): error is Refusal {
  return error instanceof Refusal && error.result.code === "not_found";
}

export async function callTool<Name extends keyof ToolOutputs>(
  name: Name,
  args: Fields,
  requestId?: string,
): Promise<ToolOutputs[Name]> {
  const result = await post<ToolResult>(`/api/tools/${name}`, { args, requestId });
  if (!result.ok) throw new Refusal(result);
  return result as ToolSuccess & ToolOutputs[Name];
}

/** Checks a write, and gives the words in which to confirm it. */
export async function prepare(
  name: keyof ToolOutputs,
  args: Fields,
): Promise<{ description: string; args: Fields }> {
  const prepared = await post<Prepared>(`/api/tools/${name}/preview`, { args, requestId: newId() });
  if (!("result" in prepared)) return prepared;
  throw new Refusal(prepared.result as ToolFailure);
}

export function useTool<Name extends keyof ToolOutputs>(
  name: Name,
  args: Fields = {},
  options?: SWRConfiguration<ToolOutputs[Name], Error>,
): SWRResponse<ToolOutputs[Name], Error> {
  return useSWR([name, args], () => callTool(name, args), options);
}

/** Reloads all that is in view, after something has changed. */
export function useRefresh(): () => void {
  const { mutate } = useSWRConfig();
  return () => void mutate(() => true);
}

/** Shows what a write did, as Markdown. Given nothing, it takes the last receipt away. */
export const ReceiptContext = createContext((_receipt?: string): void => {});

/** Ends in a receipt. The request id is kept until the write succeeds, so trying again never writes twice. */
export function useWrite<Name extends keyof ToolOutputs>(
  name: Name,
  onDone?: (result: ToolOutputs[Name]) => void,
): Action<Fields> {
  const requestId = useRef<string>(undefined);
  const refresh = useRefresh();
  const showReceipt = use(ReceiptContext);
  return useAction(async (args) => {
    showReceipt();
    const result = await callTool(name, args, (requestId.current ??= newId())).finally(refresh);
    requestId.current = undefined;
    showReceipt((result as { receipt?: string }).receipt);
    onDone?.(result);
  });
}

export interface Action<Input> {
  /** Does nothing while it is already running. */
  run(input: Input): Promise<void>;
  busy: boolean;
  error: Error | undefined;
}

export function useAction<Input = void>(work: (input: Input) => Promise<unknown>): Action<Input> {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  async function run(input: Input): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work(input);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    } finally {
      running.current = false;
    }
  }

  return { run, busy: state.busy, error: state.error };
}
