import { LoaderCircle } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useId, useState } from "react";
import type { Fields } from "../../common/json.js";
import type { ToolOutputs } from "../../hr/index.js";
import { counted } from "../lib/format.js";
import { prepare, useWrite } from "../lib/tools.js";
import { Button } from "./layout.js";
import { Problem, Skeleton } from "./states.js";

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
    <label className="row check">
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
            className="overlay"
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

interface ConfirmWriteProps<Name extends keyof ToolOutputs> {
  tool: Name;
  args: Fields;
  action: string;
  onDone(result: ToolOutputs[Name]): void;
  onBack(): void;
  /** Further fields, which join the arguments. */
  children?: ReactNode;
}

/** Shows what a write will do in the tool's own words, as the chat does, and then runs it. */
export function ConfirmWrite<Name extends keyof ToolOutputs>(
  props: ConfirmWriteProps<Name>,
): ReactNode {
  const { tool, args } = props;
  const write = useWrite(tool, props.onDone);
  const [preview, setPreview] = useState<Awaited<ReturnType<typeof prepare>>>();
  const [error, setError] = useState<Error>();
  // Asked for once: the words must not change while they are being read.
  useEffect(() => void prepare(tool, args).then(setPreview, setError), []);
  return (
    <Form onSubmit={(fields) => preview && write.run({ ...preview.args, ...fields })}>
      {preview && <p className="verbatim well">{preview.description}</p>}
      {preview ? props.children : !error && <Skeleton rows={2} />}
      <Problem error={write.error ?? error} />
      <div className="actions">
        <Button autoFocus onClick={props.onBack}>
          Back
        </Button>
        <Submit busy={write.busy} disabled={!preview}>
          {props.action}
        </Submit>
      </div>
    </Form>
  );
}
