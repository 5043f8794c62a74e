const REFUSED =
  "The provider refused the request. Check that the model (HRDESK_MODEL or the `model` option) can call tools.";

/** Each fault, with advice for a model that the environment names and for one that a script passes in. */
const ADVICE = {
  // Overload, a reset or a 5xx: worth another try.
  passing:
    "The provider is failing or cannot be reached. Check its status and its address (OPENAI_BASE_URL, or the model's own).",
  silent:
    "The provider did not answer in time. For a slow model, raise the setting agent.modelTimeoutMs.",
  key: "The provider refused the key or its quota is spent. Check OPENAI_API_KEY, ANTHROPIC_API_KEY or the model's own key.",
  model:
    "The provider does not know this model. Check its name (HRDESK_MODEL or the `model` option) and OPENAI_BASE_URL.",
  filtered: "The provider's content filter refused the message.",
  too_long:
    "The request is over the model's context window. Lower the setting agent.historyTokens.",
  small_context:
    "Ollama's context is too small for the tools and the question. Start it with OLLAMA_CONTEXT_LENGTH=16384 or more.",
  api: "The provider refused tools on this API, or this reasoning effort. Check HRDESK_OPENAI_API and HRDESK_REASONING_EFFORT, or the model's own options.",
  include: REFUSED, // the model has no reasoning to return
  stream: REFUSED,
  refused: REFUSED,
};

export type ProviderFault = keyof typeof ADVICE;

/** A provider's failure. Its own message is safe to show; the raw one is in `cause`. */
export class ProviderError extends Error {
  override readonly name = "ProviderError";

  constructor(
    readonly fault: ProviderFault,
    cause?: unknown,
    readonly retryAfterMs?: number,
  ) {
    super("The language model is unavailable.", { cause });
  }
}

interface HttpError {
  status?: number;
  code?: unknown;
  message?: string;
  headers?: Headers;
}

const BY_WORDING: readonly [RegExp, ProviderFault][] = [
  [/content[_ ](filter|policy|management)|ResponsibleAI|invalid_prompt/i, "filtered"],
  [
    /context[_ ](length|size|window)|prompt is too long|too many tokens|input token count/i,
    "too_long",
  ],
  [/api[_ -]?key|insufficient_quota|credit balance/i, "key"],
  [/model_not_found|DeploymentNotFound|invalid model/i, "model"],
];

/** These words name the cause only when the request was turned down. */
const REFUSALS: readonly [RegExp, ProviderFault][] = [
  [/reasoning[_.]effort|v1\/responses|Responses API/i, "api"],
  [/encrypted content is not supported|reasoning\.encrypted_content/i, "include"],
  [/\bstream(ing|_options)?\b/i, "stream"],
];

export function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { status, code, message, headers } = (error ?? {}) as HttpError;
  const turnedDown = status === 400 || status === 404 || status === 422;
  const wordings = turnedDown ? [...BY_WORDING, ...REFUSALS] : BY_WORDING;
  const worded = wordings.find(([pattern]) => pattern.test(`${String(code)} ${message}`))?.[1];
  // A rate limit's wording mentions tokens and keys too.
  const limited = status === 429 && code !== "insufficient_quota";
  const fault = limited ? "passing" : (worded ?? byStatus(status));
  return new ProviderError(fault, error, retryAfter(headers));
}

function byStatus(status: number | undefined): ProviderFault {
  if (status === 501) return "refused";
  if (status === undefined || status >= 500 || status === 408 || status === 409) return "passing";
  if (status === 401 || status === 403) return "key";
  if (status === 413) return "too_long";
  return status === 404 ? "model" : "refused";
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get?.("retry-after-ms") ?? "");
  if (exact >= 0) return exact;
  const value = headers?.get?.("retry-after");
  if (!value) return undefined;
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** What the operator should look at. The provider's own text is left out: it can quote keys and chats. */
export function adviceFor({ fault, cause }: ProviderError): string {
  const status = (cause as HttpError | undefined)?.status;
  return status ? `${ADVICE[fault]} (HTTP ${status})` : ADVICE[fault];
}
