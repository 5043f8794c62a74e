import { JSDOM } from "jsdom";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import type { Body } from "../../support/provider.js";
import { bearer, deciding, saying } from "../../support/server.js";
import { type Company, lastText, SLOW_ANSWER, ticketsSaying } from "./company.js";

const patience = { timeout: 15_000, interval: 10 };

/** React's `useStream`, with Node's own fetch. Its jsdom window stays, so this is for system tests. */
export function streamingInReact(company: Company) {
  let react: typeof import("@testing-library/react");

  beforeAll(async () => {
    const { window } = new JSDOM("", { url: company.url });
    for (const name of ["window", "document", "navigator"]) vi.stubGlobal(name, window[name]);
    react = await import("@testing-library/react");
  });
  afterEach(() => react.cleanup());

  async function chat(given: object = {}) {
    const { useStream } = await import("@langchain/langgraph-sdk/react");
    const shown: string[] = [];
    const defaultHeaders = bearer(company.token);
    const opened = { threadId: "" };
    const onThreadId = (id: string) => (opened.threadId = id);
    const { result, unmount } = react.renderHook(() => {
      const stream = useStream({
        apiUrl: company.url,
        assistantId: "helpdesk",
        defaultHeaders,
        onThreadId,
        ...given,
      });
      shown.push(String(stream.messages.at(-1)?.content ?? ""));
      return stream as Body;
    });
    const until = (check: (stream: Body) => void) =>
      vi.waitFor(() => check(result.current), patience);
    return { result, shown, opened, unmount, until };
  }

  test("useStream shows an answer as it grows", async () => {
    const { result, shown, until } = await chat();
    await result.current.submit(saying("slow").input);
    await until((stream) =>
      expect([lastText(stream), stream.isLoading, stream.error]).toEqual([
        SLOW_ANSWER,
        false,
        undefined,
      ]),
    );
    expect(new Set(shown.filter((text) => text.startsWith("word"))).size).toBeGreaterThan(2);
  });

  test("useStream shows a confirmation, again after a reload, and resumes it with its history", async () => {
    const first = await chat();
    const pending = { value: { actionRequests: [{ name: "raise_ticket" }] } };
    await first.result.current.submit(saying("ticket hooked").input);
    await first.until((stream) => expect(stream.interrupt).toMatchObject(pending));
    expect(first.result.current.messages.map(({ type }: Body) => type)).toEqual(["human", "ai"]);
    first.unmount();

    const { result, until } = await chat({
      threadId: first.opened.threadId,
      fetchStateHistory: true,
    });
    await until((stream) => expect(stream.interrupt).toMatchObject(pending));
    await result.current.submit(null, deciding("approve"));
    const [{ id }] = await ticketsSaying(company.core, "hooked");
    await until((stream) =>
      expect([lastText(stream), stream.interrupt]).toEqual([`Result: ${id}`, undefined]),
    );
    await result.current.submit(saying("thanks").input);
    await until((stream) =>
      expect(lastText(stream.history.at(-1).values)).toBe("You said: thanks"),
    );
  });

  test("useStream stops a run, and goes on", async () => {
    const { result, opened, until } = await chat();
    void result.current.submit(saying("endless").input);
    await until((stream) => expect(lastText(stream)).toMatch(/^word/));
    await result.current.stop();
    await result.current.submit(saying("again").input);
    await until((stream) => expect(lastText(stream)).toBe("You said: again"));
    expect(
      (await company.priya.runs.list(opened.threadId)).map(({ status }) => status).sort(),
    ).toEqual(["interrupted", "success"]);
  });

  test("useStream picks a run up again after a reload in mid-answer", async () => {
    const { thread_id: threadId } = await company.priya.threads.create();
    const streamMode = ["values" as const, "messages-tuple" as const];
    const { run_id } = await company.priya.runs.create(threadId, "helpdesk", {
      ...saying("slow"),
      streamMode,
      streamResumable: true,
    });
    window.sessionStorage.setItem(`lg:stream:${threadId}`, run_id);
    const { until } = await chat({ threadId, reconnectOnMount: true });
    await until((stream) =>
      expect([stream.messages.map(({ content }: Body) => content), stream.isLoading]).toEqual([
        ["slow", SLOW_ANSWER],
        false,
      ]),
    );
  });
}
