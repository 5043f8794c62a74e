import { type ReactNode, useState } from "react";
import { mentions } from "../../hr/cases/mentions.js";
import type { ToolOutputs } from "../../hr/index.js";
import { useTool } from "../lib/tools.js";
import { Check, ConfirmWrite, Field, Form, Submit, Words } from "../ui/form.js";
import { Loaded } from "../ui/states.js";

type Handler = NonNullable<ToolOutputs["get_cases"]["handlers"]>[number];

export function ConcernForm(props: {
  onFiled(filed: ToolOutputs["report_concern"]): void;
}): ReactNode {
  const [summary, setSummary] = useState("");
  const [anonymous, setAnonymous] = useState(false);
  /** The boxes that were ticked or cleared by hand. The rest follow the text. */
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [reviewing, setReviewing] = useState(false);
  const cases = useTool("get_cases");
  const handlers = cases.data?.handlers ?? [];
  const isNamed = (handler: Handler): boolean => mentions(summary, { ...handler, email: null });
  const reads = (handler: Handler): boolean => chosen.get(handler.id) ?? !isNamed(handler);

  if (reviewing) {
    const exclude = handlers.filter(({ id }) => chosen.get(id) === false).map(({ id }) => id);
    const overruled = handlers.some((handler) => isNamed(handler) && reads(handler));
    const readers = overruled ? handlers.filter(reads).map(({ id }) => id) : undefined;
    return (
      <ConfirmWrite
        tool="report_concern"
        args={{ summary, anonymous, exclude, readers }}
        action="File confidential case"
        onBack={() => setReviewing(false)}
        onDone={props.onFiled}
      />
    );
  }
  return (
    <Form onSubmit={() => setReviewing(true)}>
      <p className="muted">
        For harassment, discrimination, safety or misconduct. It goes to the handlers that you
        choose, and to no language model. If anyone is in danger, call the emergency services.
      </p>
      <Field label="What happened?" hint="In your own words, up to 4,000 characters.">
        <Words
          most={4000}
          rows={5}
          required
          minLength={10}
          value={summary}
          onChange={(event) => setSummary(event.target.value)}
        />
      </Field>
      <Loaded from={cases} rows={1}>
        {() => (
          <fieldset className="choices">
            <legend>Who can read it</legend>
            {handlers.map((handler) => (
              <Check
                key={handler.id}
                checked={reads(handler)}
                onChange={({ target }) =>
                  setChosen(new Map(chosen).set(handler.id, target.checked))
                }
              >
                {handler.name}
                {isNamed(handler) && <span className="muted"> (named in your words)</span>}
              </Check>
            ))}
            {!handlers.some(reads) && (
              <small>No handler would read it. Review shows where else you can go.</small>
            )}
          </fieldset>
        )}
      </Loaded>
      <div>
        <Check checked={anonymous} onChange={({ target }) => setAnonymous(target.checked)}>
          Report anonymously
        </Check>
        <small>Handlers will not see who you are, and can still reply.</small>
      </div>
      <div className="actions">
        <Submit>Review</Submit>
      </div>
    </Form>
  );
}
