// The form in which a connected service's question is answered.
import type { ReactNode } from "react";
import type { Decision } from "../../agent/interrupts.js";
import type { JsonSchema } from "../../pipeline/schema.js";
import { sentence } from "../lib/format.js";
import { Check, Field } from "../ui/form.js";

interface Choices {
  enum?: string[];
  oneOf?: { const: string; title?: string }[];
  anyOf?: { const: string; title?: string }[];
}

/** The flat fields that MCP lets a server ask for. */
interface Property extends Choices {
  type?: string;
  title?: string;
  description?: string;
  format?: string;
  default?: string | number | boolean | string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  items?: Choices;
}

const INPUT_TYPES: Record<string, string> = { email: "email", uri: "url", date: "date" };

export function QuestionFields({ schema }: { schema: JsonSchema }): ReactNode {
  const required = (schema.required ?? []) as string[];
  return propertiesOf(schema).map(([name, property]) => (
    <QuestionField key={name} name={name} property={property} required={required.includes(name)} />
  ));
}

export function readAnswer(
  schema: JsonSchema,
  fields: Record<string, string>,
): Decision["content"] {
  const answers = propertiesOf(schema).map(([name, property]) => {
    const given = fields[name];
    if (property.type === "boolean") return [name, given !== undefined];
    if (property.items) {
      const values = optionsOf(property.items).map((option) => option.const);
      return [name, values.filter((value) => fields[`${name}/${value}`])];
    }
    return [name, given !== undefined && isNumeric(property) ? Number(given) : given];
  });
  return Object.fromEntries(answers.filter(([, value]) => value !== undefined));
}

function QuestionField(props: { name: string; property: Property; required: boolean }): ReactNode {
  const { name, property, required } = props;
  const label = property.title ?? sentence(name);
  const options = optionsOf(property.items ?? property);
  if (property.type === "boolean") {
    return (
      <Check name={name} defaultChecked={property.default === true}>
        {label}
      </Check>
    );
  }
  if (property.items) {
    return (
      <fieldset>
        <legend>{label}</legend>
        {options.map(({ const: value, title }) => (
          <Check
            key={value}
            name={`${name}/${value}`}
            defaultChecked={[property.default].flat().includes(value)}
          >
            {title ?? value}
          </Check>
        ))}
      </fieldset>
    );
  }
  const control = { name, required, defaultValue: String(property.default ?? "") };
  return (
    <Field label={label} hint={property.description}>
      {options.length > 0 ? (
        <select {...control}>
          <option value="">Choose…</option>
          {options.map(({ const: value, title }) => (
            <option key={value} value={value}>
              {title ?? value}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          type={isNumeric(property) ? "number" : INPUT_TYPES[property.format ?? ""]}
          step={property.type === "number" ? "any" : undefined}
          min={property.minimum}
          max={property.maximum}
          minLength={property.minLength}
          maxLength={property.maxLength}
        />
      )}
    </Field>
  );
}

function propertiesOf(schema: JsonSchema): [string, Property][] {
  return Object.entries((schema.properties ?? {}) as Record<string, Property>);
}

function optionsOf(choices: Choices): { const: string; title?: string }[] {
  return choices.oneOf ?? choices.anyOf ?? choices.enum?.map((value) => ({ const: value })) ?? [];
}

function isNumeric({ type }: Property): boolean {
  return type === "number" || type === "integer";
}
