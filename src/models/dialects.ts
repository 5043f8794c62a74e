import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { Fields } from "../common/json.js";
import type { ProviderError } from "./provider-error.js";

/** One way to call a model. */
export interface Dialect {
  readonly model: BaseChatModel;
  /** LangChain call options. */
  readonly options: Fields;
  /** The provider caches only what is marked. */
  readonly marksCache?: boolean;
  /** Whether it is worth a try after earlier dialects met these refusals, latest first. */
  mends?(refusals: readonly ProviderError[]): boolean;
  /** Learnt: its streams cannot be read, as it refuses or ignores `stream`, or names no role. */
  cannotStream?: boolean;
  /** Learnt: the tokens beyond which its server cuts a prompt without saying so. */
  contextTokens?: number | undefined;
}

/** What we use of @langchain/openai's classes. `ChatOpenAI` holds one model for each API. */
type OpenAiModel = BaseChatModel & {
  model: string;
  modelKwargs?: Fields;
  defaultOptions?: Fields;
  zdrEnabled?: boolean;
  useResponsesApi?: boolean;
  completions?: OpenAiModel;
  responses?: OpenAiModel;
};

/** The ways to call a model, best first. */
export function dialectsOf(model: BaseChatModel, options: Fields): Dialect[] {
  const type = model._llmType();
  if (type === "openai" || type === "azure_openai")
    return openAiDialects(model as OpenAiModel, options);
  return [{ model, options, marksCache: type === "anthropic" }];
}

/** Newer models take tools only on the Responses API, or with no reasoning. Not every gateway has both. */
function openAiDialects(model: OpenAiModel, given: Fields): Dialect[] {
  const { tools: _tools, tool_choice: _choice, ...defaults } = model.defaultOptions ?? {};
  const options = { ...defaults, ...given };
  const prefersResponses = "include" in model.invocationParams(options);
  const { completions, responses } = model;
  if (!completions || !responses)
    return prefersResponses ? viaResponses(model, options) : viaCompletions(model, options);
  const newer = viaResponses(responses, options);
  if (model.useResponsesApi) return newer;
  const older = viaCompletions(completions, options);
  return prefersResponses ? [...newer, ...older] : older.toSpliced(1, 0, ...newer);
}

const wantsOtherApi = (refusals: readonly ProviderError[]): boolean =>
  refusals.some(({ fault }) => fault === "api");

function viaCompletions(model: OpenAiModel, options: Fields): Dialect[] {
  const plain: Dialect = { model, options, mends: () => true };
  if (model.invocationParams(options).reasoning_effort) return [plain];
  const unreasoning = copyOf(model, { reasoning_effort: "none" });
  return [plain, { model: unreasoning, options, mends: wantsOtherApi }];
}

function viaResponses(stored: OpenAiModel, given: Fields): Dialect[] {
  // With `zdrEnabled`, @langchain/openai 1.5 drops streamed reasoning in place of sending it back.
  const model = Object.assign(copyOf(stored, { store: false }), { zdrEnabled: false });
  // Left unsaid, `strict` makes every optional argument required.
  const options = { strict: false, ...given };
  // Unstored reasoning must travel with the calls. Models that do not reason refuse to be asked for it.
  const asking = { include: ["reasoning.encrypted_content"], ...options };
  if (/^(ft:)?gpt-[34]/.test(model.model)) return [{ model, options, mends: wantsOtherApi }];
  return [
    { model, options: asking, mends: wantsOtherApi },
    { model, options, mends: ([latest]) => latest?.fault === "include" },
  ];
}

/** A copy that adds `fields` to its requests, unless it sets them itself. A script's model stays as it is. */
function copyOf(model: OpenAiModel, fields: Fields): OpenAiModel {
  const copy = Object.create(Object.getPrototypeOf(model)) as OpenAiModel;
  return Object.assign(copy, model, { modelKwargs: { ...fields, ...model.modelKwargs } });
}
