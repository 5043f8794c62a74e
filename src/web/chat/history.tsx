import type { Thread } from "@langchain/langgraph-sdk";
import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import useSWR from "swr";
import { Link, useLocation } from "wouter";
import { useAction } from "../lib/tools.js";
import { Submit } from "../ui/form.js";
import { Dialog, IconButton } from "../ui/layout.js";
import { Problem, Skeleton } from "../ui/states.js";
import { client, HISTORY, toRequestError } from "./use-conversation.js";

const PAGE = 20;

const pathOf = (thread: Thread): string => `/chat/${encodeURIComponent(thread.thread_id)}`;
const titleOf = (thread: Thread): string => String(thread.metadata?.title ?? "Conversation");

const reword = (error: unknown): Promise<never> => Promise.reject(toRequestError(error));

export function History({ onLeave }: { onLeave?: () => void }): ReactNode {
  const [location, navigate] = useLocation();
  const [limit, setLimit] = useState(PAGE);
  const [doomed, setDoomed] = useState<Thread>();
  const [deleted, setDeleted] = useState<string>();
  const history = useSWR(
    [HISTORY, limit],
    () =>
      client.threads
        .search({ limit, sortBy: "updated_at", select: ["thread_id", "metadata"] })
        .catch(reword),
    { keepPreviousData: true },
  );
  // Deleting the open conversation leads to "/", where the receipt must stay.
  useEffect(() => void (location !== "/" && setDeleted(undefined)), [location]);
  const remove = useAction(async (thread: Thread) => {
    await client.threads.delete(thread.thread_id).catch(reword);
    if (location === pathOf(thread)) navigate("/");
    setDoomed(undefined);
    setDeleted(titleOf(thread));
    await history.mutate();
  });

  return (
    <>
      <p className="nav-heading">Conversations</p>
      <div aria-live="polite">
        {deleted && <p className="nav-note clip">Deleted “{deleted}”.</p>}
      </div>
      {history.error && <p className="nav-note">They could not be loaded.</p>}
      {!history.data && !history.error && <Skeleton rows={2} />}
      {history.data?.length === 0 && (
        <p className="nav-note">None yet. No colleague can see them.</p>
      )}
      <ul className="history">
        {history.data?.map((thread) => (
          <li key={thread.thread_id}>
            <Link
              href={pathOf(thread)}
              className="row nav-link"
              aria-current={location === pathOf(thread) ? "page" : undefined}
              onClick={onLeave}
            >
              <span className="clip">{titleOf(thread)}</span>
            </Link>
            <IconButton
              icon={Trash2}
              label={`Delete: ${titleOf(thread)}`}
              onClick={() => setDoomed(thread)}
            />
          </li>
        ))}
      </ul>
      {history.data?.length === limit && (
        <button type="button" className="row nav-link" onClick={() => setLimit(limit + PAGE)}>
          Show older
        </button>
      )}
      {doomed && (
        <Dialog title="Delete this conversation?" onClose={() => setDoomed(undefined)}>
          <p>“{titleOf(doomed)}” will be gone for good. Your tickets and leave requests stay.</p>
          <Problem error={remove.error} />
          <div className="actions">
            <Submit busy={remove.busy} onClick={() => remove.run(doomed)}>
              Delete
            </Submit>
          </div>
        </Dialog>
      )}
    </>
  );
}
