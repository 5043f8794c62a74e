import { once } from "../common/async.js";
import { HelpdeskError } from "../common/errors.js";
import { type ChatModel, type Endpoint, endpointsOf } from "./endpoints.js";

export interface ProviderSettings {
  /** `openai:<name>`, `anthropic:<name>` or `offline`. */
  model: string;
  effort?: string | undefined;
  openaiApi?: string | undefined;
  openaiKey?: string | undefined;
  openaiUrl?: string | undefined;
  anthropicKey?: string | undefined;
  anthropicUrl?: string | undefined;
}

/** The models to try, in turn. */
export type ModelSource = () => Promise<readonly Endpoint[]>;

const OPENAI_APIS = ["responses", "chat-completions"] as const;
const CLAUDE_EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
const OPENAI_EFFORTS = ["none", "minimal", ...CLAUDE_EFFORTS] as const;
const OPENAI_ITSELF = /^https:\/\/([\w-]+\.)?api\.openai\.com(\/|$)/;

/** Checks the settings now and loads the provider's SDK on first use. Undefined means offline. */
export function providerFor(settings: ProviderSettings): ModelSource | undefined {
  if (settings.model === "offline") return undefined;
  // Ollama's names hold a colon of their own.
  const [, provider, model] = /^(openai|anthropic):(.+)$/.exec(settings.model) ?? [];
  if (!model) {
    throw new HelpdeskError(
      "configuration",
      `HRDESK_MODEL must be openai:<name>, anthropic:<name> or offline, not "${settings.model}". So must a name in the \`model\` option.`,
    );
  }
  const load = provider === "openai" ? openai(model, settings) : anthropic(model, settings);
  return once(async () => endpointsOf(await load()));
}

function openai(model: string, settings: ProviderSettings): () => Promise<ChatModel> {
  const { openaiKey, openaiUrl } = settings;
  if (!openaiKey && !openaiUrl) {
    throw new HelpdeskError(
      "configuration",
      "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server.",
    );
  }
  const itself = !openaiUrl || OPENAI_ITSELF.test(openaiUrl);
  const effort = oneOf(OPENAI_EFFORTS, settings.effort, "HRDESK_REASONING_EFFORT");
  const api = oneOf(OPENAI_APIS, settings.openaiApi, "HRDESK_OPENAI_API");
  return async () => {
    const { ChatOpenAI, ChatOpenAICompletions, ChatOpenAIResponses } =
      await import("@langchain/openai");
    // Never set `streaming`: it downloads a tokenizer from a third-party host.
    const fields = { model, apiKey: openaiKey ?? "none", configuration: { baseURL: openaiUrl } };
    // LangChain's own `reasoning` is dropped for a name that it does not know, such as a deployment's.
    const completions = new ChatOpenAICompletions({
      ...fields,
      modelKwargs: { ...(effort && { reasoning_effort: effort }), ...(itself && { store: false }) },
    });
    if (api === "chat-completions") return completions;
    const responses = new ChatOpenAIResponses({
      ...fields,
      modelKwargs: effort ? { reasoning: { effort } } : {},
    });
    const useResponsesApi = itself || api === "responses";
    return new ChatOpenAI({ ...fields, completions, responses, useResponsesApi });
  };
}

function anthropic(model: string, settings: ProviderSettings): () => Promise<ChatModel> {
  const { anthropicKey, anthropicUrl } = settings;
  if (!anthropicKey) throw new HelpdeskError("configuration", "Set ANTHROPIC_API_KEY.");
  const effort = oneOf(CLAUDE_EFFORTS, settings.effort, "HRDESK_REASONING_EFFORT");
  return async () => {
    const { ChatAnthropic } = await import("@langchain/anthropic");
    return new ChatAnthropic({
      model,
      apiKey: anthropicKey,
      anthropicApiUrl: anthropicUrl,
      outputConfig: effort && { effort },
    });
  };
}

function oneOf<Choice extends string>(
  choices: readonly Choice[],
  given: string | undefined,
  variable: string,
): Choice | undefined {
  const choice = choices.find((each) => each === given);
  if (choice || given === undefined) return choice;
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
  throw new HelpdeskError("configuration", `${variable} must be ${list}, not "${given}".`);
}
