import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { HelpdeskError } from "../runtime/errors.js";
import { once } from "../runtime/once.js";

export interface ProviderSettings {
  /** `openai:<name>`, `anthropic:<name>` or `offline`. */
  model: string;
  openaiKey?: string | undefined;
  openaiUrl?: string | undefined;
  anthropicKey?: string | undefined;
  anthropicUrl?: string | undefined;
}

export type ModelSource = () => Promise<BaseChatModel>;

/** Checks the settings now and loads the provider's SDK on first use. Undefined means offline. */
export function providerFor(settings: ProviderSettings): ModelSource | undefined {
  if (settings.model === "offline") return undefined;
  // Ollama's names hold a colon of their own.
  const [, provider, model] = /^(openai|anthropic):(.+)$/.exec(settings.model) ?? [];
  if (!model) {
    throw new HelpdeskError(
      "configuration",
      `HRDESK_MODEL must be openai:<name>, anthropic:<name> or offline, not "${settings.model}".`,
    );
  }
  return provider === "openai" ? openai(model, settings) : anthropic(model, settings);
}

function openai(model: string, { openaiKey, openaiUrl }: ProviderSettings): ModelSource {
  if (!openaiKey && !openaiUrl) {
    throw new HelpdeskError(
      "configuration",
      "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server.",
    );
  }
  return once(async () => {
    const { ChatOpenAI } = await import("@langchain/openai");
    // Never set `streaming`: it downloads a tokenizer from a third-party host.
    return new ChatOpenAI({
      model,
      apiKey: openaiKey ?? "none",
      configuration: { baseURL: openaiUrl },
      maxRetries: 0,
    });
  });
}

function anthropic(model: string, { anthropicKey, anthropicUrl }: ProviderSettings): ModelSource {
  if (!anthropicKey) throw new HelpdeskError("configuration", "Set ANTHROPIC_API_KEY.");
  return once(async () => {
    const { ChatAnthropic } = await import("@langchain/anthropic");
    return new ChatAnthropic({
      model,
      apiKey: anthropicKey,
      anthropicApiUrl: anthropicUrl,
      maxRetries: 0,
    });
  });
}
