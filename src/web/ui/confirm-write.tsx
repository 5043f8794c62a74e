import { type ReactNode, useEffect, useState } from "react";
import type { Fields } from "../../common/json.js";
import type { Results } from "../lib/results.js";
import { prepare, useWrite } from "../lib/tools.js";
import { Form, Submit } from "./form.js";
import { Problem, Skeleton } from "./states.js";

interface ConfirmWriteProps<Name extends keyof Results> {
  tool: Name;
  args: Fields;
  action: string;
  onDone(result: Results[Name]): void;
  onBack(): void;
  /** Further fields, which join the arguments. */
  children?: ReactNode;
}

/** Shows what a write will do in the tool's own words, as the chat does, and then runs it. */
export function ConfirmWrite<Name extends keyof Results>(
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
        <button type="button" className="button" autoFocus onClick={props.onBack}>
          Back
        </button>
        <Submit busy={write.busy} disabled={!preview}>
          {props.action}
        </Submit>
      </div>
    </Form>
  );
}
