import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import {
  type AIMessage,
  AIMessageChunk,
  type AIMessageChunkFields,
  type BaseMessage,
} from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import type { RunnableConfig } from "@langchain/core/runnables";
import { drain } from "../common/async.js";

/** Yields the text to show, and returns the finished message. */
export type MessageSource = AsyncGenerator<string, AIMessage>;

/** Replays a checked reply as a model's, so that every LangChain streaming mode carries it. */
class Relay extends BaseChatModel {
  message: AIMessage | undefined;

  constructor(
    private readonly id: string,
    private readonly source: MessageSource,
  ) {
    super({});
  }

  _llmType(): string {
    return "hrdesk";
  }

  async _generate(): Promise<ChatResult> {
    const message = (this.message = await drain(this.source));
    return { generations: [{ message, text: message.text }] };
  }

  override async *_streamResponseChunks(
    _messages: BaseMessage[],
    _options: unknown,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    while (!this.message) {
      const next = await this.source.next();
      if (next.done) this.message = next.value;
      const text = next.done ? "" : next.value;
      const message = new AIMessageChunk({
        id: this.id,
        content: text,
        ...(next.done && lastFields(next.value)),
      });
      const chunk = new ChatGenerationChunk({ message, text });
      yield chunk;
      await run?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

function lastFields({ tool_calls = [], usage_metadata }: AIMessage): Partial<AIMessageChunkFields> {
  return {
    usage_metadata,
    tool_call_chunks: tool_calls.map(({ id, name, args }, index) => ({
      type: "tool_call_chunk",
      id,
      name,
      args: JSON.stringify(args),
      index,
    })),
  };
}

/** Shows `source` on the run's streams as the message `id`, the reply to `prompt`. */
export async function relay(
  id: string,
  source: MessageSource,
  prompt: readonly BaseMessage[],
  config: RunnableConfig,
): Promise<AIMessage> {
  const model = new Relay(id, source);
  const shown = await model.invoke([...prompt], { ...config, runName: "model" });
  return model.message ?? shown;
}
