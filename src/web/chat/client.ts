import { Client } from "@langchain/langgraph-sdk/client";
import { StreamError } from "@langchain/langgraph-sdk/ui";
import { parseJson } from "../../common/json.js";
import { refusalIn, RequestError, signedFetch, UNREACHABLE } from "../lib/http.js";

export const HISTORY = "conversations";

export const client = new Client({
  apiUrl: location.origin,
  apiKey: null,
  // A failure is shown at once, and the page itself tries again.
  callerOptions: { fetch: signedFetch, maxRetries: 0 },
});

/** Words what the client throws: a refusal, a run that failed, or a connection that did. */
export function toRequestError(error: unknown): RequestError {
  const { status, text = "" } = error as { status?: number; text?: string };
  if (status) return new RequestError(refusalIn(parseJson(text)), status);
  if (error instanceof StreamError)
    return new RequestError("This answer could not be finished. Please ask again.", 500);
  return new RequestError(UNREACHABLE);
}
