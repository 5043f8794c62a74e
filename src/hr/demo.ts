import { dateIn } from "../common/dates.js";
import { readSetting, writeSetting } from "../db/database.js";
import type { AnyTables } from "../db/tables.js";
import type { Deps } from "./capability.js";
import { capabilities, type HrSettings } from "./index.js";

const SEEDED_MONTH = "demo.month";
const HEAD_OFFICE_TIME_ZONE = "Asia/Kolkata";

/** The demo has its own name. Its other rules give way to any that the operator has set. */
export function demoSettings<Settings extends HrSettings>(settings: Settings): Settings {
  const { company, payroll, confidential } = settings;
  return {
    ...settings,
    company: { ...company, name: "Example Company (demo)" },
    payroll: {
      ...payroll,
      payday: { default: { days: ["last"], ifDayOff: "before" }, ...payroll.payday },
    },
    confidential: {
      ...confidential,
      handlers: confidential.handlers.length > 0 ? confidential.handlers : ["E9002"],
    },
  };
}

/** Keeps the demo company up with the HR clock. Within a month, that is one query. */
export async function seedDemo(deps: Deps<HrSettings>): Promise<void> {
  const { database } = deps;
  const today = dateIn(HEAD_OFFICE_TIME_ZONE, deps.config.clock());
  const month = today.slice(0, 7);
  const isCurrent = async (): Promise<boolean> =>
    (await readSetting(database, SEEDED_MONTH)) === month;
  if (await isCurrent()) return;
  const demos = await Promise.all(capabilities.flatMap(({ demo }) => demo?.() ?? []));
  await database.transaction(async () => {
    await database.lock(SEEDED_MONTH);
    if (await isCurrent()) return;
    for (const [table, rows] of demos.flatMap((demo) => Object.entries(demo.rows?.(today) ?? {}))) {
      await (database.sql as unknown as AnyTables)
        .insertInto(table)
        .values(rows as object[])
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    for (const demo of demos) await demo.seed?.(deps, today);
    await writeSetting(database, SEEDED_MONTH, month);
  });
}
