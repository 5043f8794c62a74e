import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface PageProps {
  title: string;
  lead?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · hrdesk`}</title>
      <header className="row wrap">
        <div className="grow">
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title: string;
  icon?: LucideIcon;
  aside?: ReactNode;
  children: ReactNode;
}

export function Card({ title, icon: Icon, aside, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <header className="row">
        {Icon && <Icon className="accent" />}
        <h2 className="grow">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** For a table that may be larger than its place. The keyboard can scroll it. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
