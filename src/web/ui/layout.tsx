import { type LucideIcon, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef } from "react";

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

interface TableProps {
  className: string;
  heads: string[];
  /** The first cell of each is its heading. */
  rows: ReactNode[][];
  foot?: ReactNode[];
}

export function Table({ className, heads, rows, foot }: TableProps): ReactNode {
  const row = ([heading, ...cells]: ReactNode[], key?: number): ReactNode => (
    <tr key={key}>
      <th scope="row">{heading}</th>
      {cells.map((cell, column) => (
        <td key={column}>{cell}</td>
      ))}
    </tr>
  );
  return (
    <table className={className}>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>{rows.map(row)}</tbody>
      {foot && <tfoot>{row(foot)}</tfoot>}
    </table>
  );
}

export function Button({ className = "", ...button }: ComponentProps<"button">): ReactNode {
  return <button type="button" className={`button ${className}`} {...button} />;
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...button }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} {...button}>
      <Icon />
    </button>
  );
}

interface DialogProps {
  title: string;
  variant?: "dialog" | "drawer";
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, variant = "dialog", onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it before it leaves the page hands the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={variant}
      aria-labelledby={titleId}
      // A stray click must not throw away what was typed in a form.
      closedby={variant === "dialog" ? "closerequest" : "any"}
      onClose={(event) => event.target === ref.current && onClose()}
    >
      <header className="row">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
