import { ArrowLeft, Lock } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import useSWR, { type SWRResponse } from "swr";
import { Link } from "wouter";
import type { ToolOutputs } from "../../hr/index.js";
import { type CaseDetail, CaseReaders } from "../cases/readers.js";
import { formatDay, sentence } from "../lib/format.js";
import { useSession } from "../lib/http.js";
import { callTool, Refusal, useWrite } from "../lib/tools.js";
import { Check, Field, Form, Submit, Words } from "../ui/form.js";
import { Button } from "../ui/layout.js";
import { Avatar, Status } from "../ui/marks.js";
import { Loaded, Notice, OnRequest, Problem } from "../ui/states.js";

type Detail = ToolOutputs["get_ticket"] | CaseDetail;

const isCase = (id: string): boolean => id.startsWith("CASE-");

function useTicket(id: string, page: number): SWRResponse<Detail, Error> {
  return useSWR(["ticket", id, page], async () =>
    isCase(id)
      ? (await callTool("get_cases", { case_id: id, page })).case!
      : callTool("get_ticket", { ticket_id: id, page }),
  );
}

/** A ticket or a confidential case, for its author or for the staff who work it. */
export function TicketThread({ id, back }: { id: string; back: string }): ReactNode {
  const loaded = useTicket(id, 1);
  const { user } = useSession();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section className="card thread">
      <header className="row">
        <Link href={back} className="icon-button back" aria-label="Back to the list">
          <ArrowLeft />
        </Link>
        <h2 ref={heading} tabIndex={-1} className="grow">
          {id}
        </h2>
        {loaded.data && (
          <>
            <span className="badge">
              {isCase(id) && <Lock />} {sentence(loaded.data.category)}
            </span>
            <Status of={loaded.data.status} />
          </>
        )}
      </header>
      <Loaded from={loaded} rows={4}>
        {(ticket) => (
          <>
            {"readers" in ticket && <CaseReaders found={ticket} />}
            {ticket.author_left && (
              <Notice tone="warn">
                The author has left the company, and cannot read a reply here.
              </Notice>
            )}
            <Post
              from={ticket.raised_by ?? (ticket.anonymous ? "Anonymous" : user.name)}
              on={ticket.raised_on}
              text={ticket.summary}
            >
              {ticket.conversation && <p className="verbatim well">{ticket.conversation}</p>}
            </Post>
            <Messages id={id} page={1} />
            <Reply id={id} ticket={ticket} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function Messages({ id, page }: { id: string; page: number }): ReactNode {
  const loaded = useTicket(id, page);
  if (!loaded.data) return <Loaded from={loaded}>{() => null}</Loaded>;
  const { messages, next_page } = loaded.data;
  return (
    <>
      {next_page && (
        <OnRequest label="Show earlier replies">
          <Messages id={id} page={next_page} />
        </OnRequest>
      )}
      {messages.map((message, at) => (
        <Post key={at} {...message} />
      ))}
    </>
  );
}

function Post(props: Detail["messages"][number] & { children?: ReactNode }): ReactNode {
  return (
    <div className="post">
      <Avatar name={props.from} />
      <div className="grow">
        <p>
          <strong>{props.from}</strong> <small>{formatDay(props.on)}</small>
        </p>
        <p className="verbatim">{props.text}</p>
        {props.children}
      </div>
    </div>
  );
}

function Reply({ id, ticket }: { id: string; ticket: Detail }): ReactNode {
  const [message, setMessage] = useState("");
  const [closing, setClosing] = useState(false);
  const staff = ticket.raised_by !== undefined;
  const tool = isCase(id) ? "reply_to_case" : staff ? "answer_ticket" : "reply_to_ticket";
  const target = isCase(id) ? { case_id: id } : { ticket_id: id };
  const closed = ticket.status === "closed";
  const close = useWrite("close_ticket");
  const send = useWrite(tool, () => {
    setMessage("");
    setClosing(false);
  });
  const draft = { ...target, message, ...(closing && { close: true }) };
  const namesAReader = send.error instanceof Refusal && send.error.result.names_a_reader === true;
  return (
    <Form onSubmit={() => send.run(draft)}>
      <Field label="Reply" hint={closed ? "This is closed. A reply reopens it." : undefined}>
        <Words
          most={2000}
          rows={3}
          required
          value={message}
          onChange={(event) => setMessage(event.target.value)}
        />
      </Field>
      <Problem error={send.error ?? close.error} />
      <div className="actions">
        {tool !== "reply_to_ticket" && (
          <Check checked={closing} onChange={(event) => setClosing(event.target.checked)}>
            Close with this reply
          </Check>
        )}
        {tool === "answer_ticket" && !closed && (
          <Button onClick={() => close.run(target)}>Close without reply</Button>
        )}
        {namesAReader && (
          <Button onClick={() => send.run({ ...draft, even_if_named: true })}>Send anyway</Button>
        )}
        <Submit busy={send.busy}>Send reply</Submit>
      </div>
    </Form>
  );
}
