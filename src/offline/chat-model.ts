import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { freshCallId } from "../models/reply.js";
import { respond } from "./respond.js";
import type { Setting } from "./scene.js";
import { PLAN_KEY, readThread } from "./thread.js";

/** A LangChain chat model with no weights. */
export class OfflineChatModel extends BaseChatModel {
  constructor(private readonly setting: Setting) {
    super({});
  }

  _llmType(): string {
    return "offline";
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const { text, calls, plan } = await respond({ ...this.setting, thread: readThread(messages) });
    const message = new AIMessage({
      content: text,
      tool_calls: calls.map((call) => ({ type: "tool_call", id: freshCallId(), ...call })),
      additional_kwargs: { [PLAN_KEY]: plan },
    });
    return { generations: [{ text, message }] };
  }
}
