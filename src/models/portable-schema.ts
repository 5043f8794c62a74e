import type { JsonSchema } from "../runtime/schema.js";

/** The schema that a model is shown. The full one still validates its calls. */
export function portableSchema(schema: JsonSchema): JsonSchema {
  return schema;
}
