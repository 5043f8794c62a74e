import type { LanguageModelLike } from "@langchain/core/language_models/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { HelpdeskError } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import { type Dialect, dialectsOf } from "./dialects.js";

/** A LangChain chat model, bare or inside `withConfig`, `bindTools`, `withRetry` or `withFallbacks`. */
export type ChatModel = LanguageModelLike;

/** A model at its provider, and what this process has learnt of it. */
export interface Endpoint {
  /** The one that last worked, then those after it. */
  dialects: readonly Dialect[];
  /** It refuses calls that it did not sign. */
  signsCalls: boolean;
  /** It kept a turn waiting in vain, and has not answered since. */
  hung: boolean;
  /** A request in the background is finding out whether it is back. */
  checking: boolean;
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
  const dialects = dialectsOf(chat as BaseChatModel, outer);
  return [{ dialects, signsCalls: false, hung: false, checking: false }];
}
