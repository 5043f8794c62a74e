import { LoaderCircle } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { counted } from "../lib/format.js";

export function Field(props: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <label>
        <span>{props.label}</span>
        {props.children}
      </label>
      {props.hint && <small>{props.hint}</small>}
    </div>
  );
}

/** Says when text is too long. `maxLength` would silently cut what is pasted. */
export function Words({ most, ...area }: ComponentProps<"textarea"> & { most: number }): ReactNode {
  return (
    <textarea
      {...area}
      dir="auto"
      onInput={({ currentTarget: field }) => {
        const over = field.value.trim().length - most;
        field.setCustomValidity(over > 0 ? `This is ${counted(over, "character")} too long.` : "");
      }}
    />
  );
}

export function Check({ children, ...input }: ComponentProps<"input">): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      <span>{children}</span>
    </label>
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {props.options[value]}
        </label>
      ))}
    </div>
  );
}

/** While busy it keeps the focus, which a disabled button would drop. */
export function Submit(props: ComponentProps<"button"> & { busy?: boolean }): ReactNode {
  const { busy, children, ...button } = props;
  return (
    <button className="button primary" aria-busy={busy} {...button}>
      {busy && <LoaderCircle className="spin" />}
      {children}
    </button>
  );
}

interface FormProps {
  /** The fields that are filled in, trimmed. */
  onSubmit(fields: Record<string, string>): unknown;
  children: ReactNode;
}

export function Form({ onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const fields = [...data].map(([name, value]) => [name, String(value).trim()]);
        onSubmit(Object.fromEntries(fields.filter(([, value]) => value)));
      }}
    >
      {children}
    </form>
  );
}
