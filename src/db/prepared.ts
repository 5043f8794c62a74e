import type { Compilable, CompiledQuery, QueryResult } from "kysely";
import { mapValues } from "../common/json.js";
import type { Database } from "./database.js";

/** Where a value will go. */
class Slot {
  constructor(readonly name: string) {}
}

/**
 * A query that every turn runs, built and compiled once, since that costs more than running it.
 * `build` is given stand-ins for the values, so it may place them but not look at them.
 */
export function prepared<Values extends Record<keyof Values, string | number | null>, Row>(
  build: (database: Database, values: Values) => Compilable<Row>,
): (database: Database, values: Values) => Promise<QueryResult<Row>> {
  const byDialect: Record<string, CompiledQuery<Row>> = {};
  const slotsFor = (values: Values): Values =>
    mapValues(values, (_, name) => new Slot(name)) as Values;
  return async (database, values) => {
    const query = (byDialect[database.location.kind] ??= build(
      database,
      slotsFor(values),
    ).compile());
    const parameters = query.parameters.map((given) =>
      given instanceof Slot ? values[given.name as keyof Values] : given,
    );
    return database.sql.executeQuery({ ...query, parameters });
  };
}
