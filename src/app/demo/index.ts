import { dateIn } from "../../common/clock.js";
import { readSetting, writeSetting } from "../../db/settings.js";
import type { Settings } from "../config.js";
import type { Core } from "../core.js";

export const DEMO_PERSON = "E1042";

const SEEDED_MONTH = "demo.month";
const HEAD_OFFICE_TIME_ZONE = "Asia/Kolkata";

/** The demo has its own name. Its other rules give way to any that the operator has set. */
export function demoSettings(settings: Settings): Settings {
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
export async function seedDemo(core: Core): Promise<void> {
  const { database } = core;
  const today = dateIn(HEAD_OFFICE_TIME_ZONE, core.config.clock());
  const month = today.slice(0, 7);
  const isCurrent = async (): Promise<boolean> =>
    (await readSetting(database, SEEDED_MONTH)) === month;
  if (await isCurrent()) return;
  const { seedRecords } = await import("./records.js");
  const { seedDemoHandbook } = await import("../../hr/policies/demo.js");
  await database.transaction(async () => {
    await database.lock(SEEDED_MONTH);
    if (await isCurrent()) return;
    await seedRecords(core, today);
    await seedDemoHandbook(core);
    await writeSetting(database, SEEDED_MONTH, month);
  });
}
