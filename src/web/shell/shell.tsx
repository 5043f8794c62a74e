import { Compass, Headset, Menu } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import { mutate } from "swr";
import useSWRImmutable from "swr/immutable";
import { Route, Switch, useLocation } from "wouter";
import { screensFor } from "../capabilities.js";
import { Chat } from "../chat/chat.js";
import { SESSION, type User, useSession } from "../lib/http.js";
import { ReceiptContext } from "../lib/tools.js";
import { Button, Dialog, IconButton, Page } from "../ui/layout.js";
import { CrashBoundary, Empty, Problem, Skeleton } from "../ui/states.js";
import { Receipt } from "./receipt.js";
import "./shell.css";
import { Brand, Sidebar } from "./sidebar.js";
import { TalkContext, TalkToAPerson } from "./talk-to-a-person.js";

const CHAT = /^\/(?:chat\/(?<id>[^/]+))?$/;

export function Shell(): ReactNode {
  const { demo } = useSession();
  const [open, setOpen] = useState<"menu" | "talk">();
  const main = useRef<HTMLElement>(null);
  const [location] = useLocation();
  const [receipt, setReceipt] = useState<string>();
  useEffect(() => setReceipt(undefined), [location]);
  // Each screen starts afresh: scrolled to its top, and clear of the last one's fault.
  const screen = CHAT.test(location) ? "chat" : location.split("/")[1];
  const close = (): void => setOpen(undefined);
  const talk = (): void => setOpen("talk");
  return (
    <TalkContext value={talk}>
      <div className="shell">
        <Button className="skip" onClick={() => main.current?.focus()}>
          Skip to content
        </Button>
        {demo && <DemoBanner />}
        <aside className="stack sidebar" aria-label="Menu">
          <Brand />
          <Sidebar />
        </aside>
        <header className="row topbar">
          <IconButton icon={Menu} label="Menu" onClick={() => setOpen("menu")} />
          <Brand />
          <Button onClick={talk}>
            <Headset /> Talk to a person
          </Button>
        </header>
        <main key={screen} ref={main} tabIndex={-1}>
          <ReceiptContext value={setReceipt}>
            <Screens />
          </ReceiptContext>
        </main>
        <Receipt
          text={receipt}
          onClose={() => {
            setReceipt(undefined);
            main.current?.focus();
          }}
        />
      </div>
      {open === "menu" && (
        <Dialog title="Menu" variant="drawer" onClose={close}>
          <Sidebar onLeave={close} />
        </Dialog>
      )}
      {open === "talk" && <TalkToAPerson onClose={close} />}
    </TalkContext>
  );
}

function Screens(): ReactNode {
  const { user } = useSession();
  const loading = (
    <div className="page">
      <Skeleton />
    </div>
  );
  const crashed = (
    <div className="page">
      <Problem
        error={new Error("This screen could not be shown.")}
        retry={() => location.reload()}
      />
    </div>
  );
  return (
    <CrashBoundary fallback={crashed}>
      <Suspense fallback={loading}>
        <Switch>
          <Route path={CHAT}>{({ id }) => <Chat threadId={id ?? null} />}</Route>
          {screensFor(user).map(({ path, view: View }) => (
            <Route key={path} path={`${path}/:id?`}>
              {({ id }) => <View id={id} />}
            </Route>
          ))}
          <Route>
            <Page title="Not found">
              <Empty icon={Compass} title="There is nothing here for you">
                The link may be wrong, or the page may need a role that you do not have.
              </Empty>
            </Page>
          </Route>
        </Switch>
      </Suspense>
    </CrashBoundary>
  );
}

const ROLE_NAMES = { handler: "HR, confidential cases", hr: "HR", manager: "manager" };

function labelOf({ name, roles }: User): string {
  const [, role = "employee"] =
    Object.entries(ROLE_NAMES).find(([one]) => roles.includes(one)) ?? [];
  return `${name} (${role})`;
}

function DemoBanner(): ReactNode {
  const { user } = useSession();
  const [, navigate] = useLocation();
  const { data: people = [user] } = useSWRImmutable<User[]>("/api/demo/people");

  function become(id: string): void {
    document.cookie = `hrdesk_as=${encodeURIComponent(id)}; path=/; SameSite=Strict`;
    navigate("/");
    void mutate(SESSION);
  }

  return (
    <section className="row wrap demo-banner" aria-label="Demo">
      <p>
        <strong>Demo company.</strong> Sample data, no sign-in.
      </p>
      <label>
        <span>View as</span>
        <select value={user.id} onChange={(event) => become(event.target.value)}>
          {people.map((person) => (
            <option key={person.id} value={person.id}>
              {labelOf(person)}
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}
