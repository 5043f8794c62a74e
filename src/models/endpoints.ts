import type { LanguageModelLike } from "@langchain/core/language_models/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import type { ProviderError } from "./provider-error.js";

/** A LangChain chat model, bare or inside `withConfig`, `bindTools`, `withRetry` or `withFallbacks`. */
export type ChatModel = LanguageModelLike;

/** A model at its provider, and what this process has learnt of it. */
export interface Endpoint {
  /** Best first, from the one that last worked. */
  dialects: readonly Dialect[];
  /** It refuses calls that it did not sign. */
  signsCalls: boolean;
  /** It kept a turn waiting in vain, and has not answered since. */
  hung: boolean;
  /** A request in the background is finding out whether it is back. */
  checking: boolean;
}

/** One way to call a model. */
export interface Dialect {
  readonly model: BaseChatModel;
  /** LangChain call options. */
  readonly options: Fields;
  /** Whether it is worth a try after earlier dialects met these refusals, latest first. */
  mends?(refusals: readonly ProviderError[]): boolean;
  /** Learnt: its streams cannot be read, as it refuses or ignores `stream`, or names no role. */
  cannotStream?: boolean;
  /** Learnt: the tokens beyond which its server cuts a prompt without saying so. */
  contextTokens?: number | undefined;
}

/** By their fields, as a script may load another copy of LangChain than we do. */
interface Wrapper {
  runnable?: ChatModel;
  fallbacks?: ChatModel[];
  bound?: ChatModel;
  config?: Fields;
  kwargs?: Fields;
  _getModelInstance?(config: Fields): Promise<ChatModel>;
}

/**
 * The models to try in turn. LangChain's wrappers cannot be given tools, so they are taken apart: their
 * options are kept, and the agent does their retrying and falling back.
 */
export async function endpointsOf(model: ChatModel, outer: Fields = {}): Promise<Endpoint[]> {
  const wrapper = model as Wrapper;
  if (wrapper.runnable && wrapper.fallbacks) {
    const all = [wrapper.runnable, ...wrapper.fallbacks].map((each) => endpointsOf(each, outer));
    return (await Promise.all(all)).flat();
  }
  if (wrapper.bound) {
    const bound = { ...wrapper.config, ...wrapper.kwargs };
    const { tools: _tools, tool_choice: _choice, ...options } = bound;
    return endpointsOf(wrapper.bound, { ...options, ...outer });
  }
  // What `initChatModel` returns.
  if (wrapper._getModelInstance) return endpointsOf(await wrapper._getModelInstance(outer), outer);
  const chat = model as Partial<BaseChatModel>;
  if (!chat.bindTools || !chat._llmType) {
    throw new HelpdeskError(
      "configuration",
      "`model` must be a LangChain chat model that has bindTools. It may be wrapped by withConfig, withRetry or withFallbacks, but not by pipe or withStructuredOutput.",
    );
  }
  const dialects = /^(azure_)?openai$/.test(chat._llmType())
    ? openAiDialects(chat as OpenAiModel, outer)
    : [{ model: chat as BaseChatModel, options: outer }];
  return [{ dialects, signsCalls: false, hung: false, checking: false }];
}

/** What we use of @langchain/openai's classes. `ChatOpenAI` holds one model for each API. */
type OpenAiModel = BaseChatModel & {
  model: string;
  modelKwargs?: Fields;
  defaultOptions?: Fields;
  useResponsesApi?: boolean;
  completions?: OpenAiModel;
  responses?: OpenAiModel;
};

/** Newer models take tools only on the Responses API, or with no reasoning. Not every gateway has both. */
function openAiDialects(model: OpenAiModel, given: Fields): Dialect[] {
  const { tools: _tools, tool_choice: _choice, ...defaults } = model.defaultOptions ?? {};
  // Tracers would otherwise name the inner model.
  const options: Fields = { runName: model.getName(), ...defaults, ...given };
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
  const unreasoning = copyOf(model, {
    modelKwargs: { reasoning_effort: "none", ...model.modelKwargs },
  });
  return [plain, { model: unreasoning, options, mends: wantsOtherApi }];
}

function viaResponses(stored: OpenAiModel, given: Fields): Dialect[] {
  // With `zdrEnabled`, @langchain/openai 1.5 drops streamed reasoning in place of sending it back.
  const model = copyOf(stored, {
    modelKwargs: { store: false, ...stored.modelKwargs },
    zdrEnabled: false,
  });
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

/** Left as it is, `invoke` streams for a handler that prefers it, and with `streaming` downloads a tokenizer. */
export function unstreamed(model: BaseChatModel): BaseChatModel {
  return "streaming" in model ? copyOf(model, { streaming: false, disableStreaming: true }) : model;
}

/** For settings that no call option reaches. A script's own model stays as it is. */
function copyOf<Model extends BaseChatModel>(model: Model, settings: Fields): Model {
  return Object.assign(Object.create(Object.getPrototypeOf(model)) as Model, model, settings);
}
