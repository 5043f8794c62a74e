import { useRef } from "react";
import useSWR, { type SWRConfiguration, type SWRResponse, useSWRConfig } from "swr";
import type { Fields } from "../../common/json.js";
import type { Prepared } from "../../pipeline/pipeline.js";
import type { ToolFailure, ToolResult } from "../../pipeline/result.js";
import { post } from "./http.js";
import { newId } from "./new-id.js";
import type { Results } from "./results.js";
import { type Action, useAction } from "./use-action.js";

/** The tool said no, in words fit to show. */
export class Refusal extends Error {
  constructor(readonly result: ToolFailure) {
    super(result.error);
  }
}

export function isMissing(error: unknown): error is Refusal {
  return error instanceof Refusal && error.result.code === "not_found";
}

export async function callTool<Name extends keyof Results>(
  name: Name,
  args: Fields,
  requestId?: string,
): Promise<Results[Name]> {
  const result = await post<ToolResult>(`/api/tools/${name}`, { args, requestId });
  if (!result.ok) throw new Refusal(result);
  return result as Results[Name];
}

/** Checks a write, and gives the words in which to confirm it. */
export async function prepare(
  name: keyof Results,
  args: Fields,
): Promise<{ description: string; args: Fields }> {
  const prepared = await post<Prepared>(`/api/tools/${name}/preview`, { args, requestId: newId() });
  if (!("result" in prepared)) return prepared;
  throw new Refusal(prepared.result as ToolFailure);
}

export function useTool<Name extends keyof Results>(
  name: Name,
  args: Fields = {},
  options?: SWRConfiguration<Results[Name], Error>,
): SWRResponse<Results[Name], Error> {
  return useSWR([name, args], () => callTool(name, args), options);
}

/** Reloads all that is in view, after something has changed. */
export function useRefresh(): () => void {
  const { mutate } = useSWRConfig();
  return () => void mutate(() => true);
}

/** The request id is kept until the write succeeds, so trying again never writes twice. */
export function useWrite<Name extends keyof Results>(
  name: Name,
  onDone?: (result: Results[Name]) => void,
): Action<Fields> {
  const requestId = useRef<string>(undefined);
  const refresh = useRefresh();
  return useAction(async (args) => {
    const result = await callTool(name, args, (requestId.current ??= newId())).finally(refresh);
    requestId.current = undefined;
    onDone?.(result);
  });
}
