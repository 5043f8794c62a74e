import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import { Component, type ReactNode, useState } from "react";
import type { SWRResponse } from "swr";
import { Button } from "./layout.js";

const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", action, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`row notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

export function Problem({ error, retry }: { error?: Error; retry?: () => unknown }): ReactNode {
  const again = retry && (
    <Button className="small" onClick={() => retry()}>
      Try again
    </Button>
  );
  return (
    error && (
      <Notice tone="bad" action={again}>
        {error.message}
      </Notice>
    )
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <props.icon />
      <strong>{props.title}</strong>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}

export function Skeleton({ rows = 3 }: { rows?: number }): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: rows }, (_, row) => (
        <span key={row} />
      ))}
    </div>
  );
}

/** A button that gives way to its children, which load nothing until then. */
export function OnRequest({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [asked, setAsked] = useState(false);
  return asked ? children : <Button onClick={() => setAsked(true)}>{label}</Button>;
}

interface LoadedProps<Data> {
  from: SWRResponse<Data, Error>;
  rows?: number;
  children(data: Data): ReactNode;
}

/** What was loaded stays in view when a later refresh fails. */
export function Loaded<Data>({ from, rows, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <Problem error={from.error} retry={from.mutate} />
      {from.data === undefined ? !from.error && <Skeleton rows={rows} /> : children(from.data)}
    </>
  );
}

/** Keeps a fault in one part from blanking the page, such as a screen that could not be fetched. */
export class CrashBoundary extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? this.props.fallback : this.props.children;
  }
}
