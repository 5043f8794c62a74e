import { z } from "zod";
import { escapeMarkdown } from "../../common/text.js";
import { ToolError } from "../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import { activeManagerOf, nameKey, recordOf } from "./employee.js";
import { dropPreferences, preferencesOf, savePreference } from "./store.js";

const ifKnown = z.string().nullable();

const output = z.object({
  employee_id: z.string(),
  name: z.string(),
  email: ifKnown,
  job_title: ifKnown,
  department: ifKnown,
  hire_date: ifKnown,
  leaving_date: z.string().optional(),
  country: ifKnown,
  time_zone: z.string(),
  holiday_calendar: ifKnown,
  work_week: z.string(),
  manager: z.object({ name: z.string(), email: ifKnown }).nullable(),
  preferences: z.record(z.string(), z.string()),
});

export type Profile = z.output<typeof output>;

export function getMyProfile({ database, people }: Deps): Tool<"get_my_profile", Profile> {
  return defineTool({
    name: "get_my_profile",
    description:
      "The employee's own details (title, hire date, work week), their manager and their remembered preferences. It cannot look up anyone else.",
    input: z.strictObject({}),
    effect: "read",
    group: "profile",
    audited: [],
    output,
    async run(_, { user }) {
      const me = await recordOf({ people }, user.id);
      const manager = await activeManagerOf(people, me);
      return {
        employee_id: me.id,
        name: me.name,
        email: me.email,
        job_title: me.jobTitle,
        department: me.department,
        hire_date: me.hireDate,
        leaving_date: me.leavingDate ?? undefined,
        country: me.country,
        time_zone: me.timeZone,
        holiday_calendar: me.calendar,
        work_week: me.workWeek,
        manager: manager ? { name: manager.name, email: manager.email } : null,
        preferences: Object.fromEntries(await preferencesOf(database, me.id)),
      };
    },
    render,
  });
}

function render(profile: Profile): string {
  const { manager } = profile;
  const details: [string, string | null][] = [
    ["Job title", profile.job_title],
    ["Department", profile.department],
    [
      "Manager",
      manager ? [manager.name, manager.email].filter(Boolean).join(", ") : "none on record",
    ],
    ["Email", profile.email],
    ["Hire date", profile.hire_date ?? "not on record"],
    ["Leaving date", profile.leaving_date ?? null],
    ["Country", profile.country],
    ["Time zone", profile.time_zone],
    ["Holiday calendar", profile.holiday_calendar],
    ["Work week", profile.work_week],
    ...Object.entries(profile.preferences).map(([name, value]): [string, string] => [
      `Preferred ${name}`,
      value,
    ]),
  ];
  const lines = details.flatMap(([label, value]) =>
    value ? [`- ${label}: ${escapeMarkdown(value)}`] : [],
  );
  return `**${escapeMarkdown(profile.name)}** (${escapeMarkdown(profile.employee_id)})\n\n${lines.join("\n")}`;
}

// Every preference is sent to the model on every turn.
const MAX_PREFERENCES = 12;
const MAX_NAME_LENGTH = 40;
const MAX_VALUE_LENGTH = 120;

/** "Date_format" and "preferred date format" are both "date format". */
function preferenceName(given: string): string {
  return nameKey(given.replace(/[_-]/g, " ")).replace(/^preferred /, "");
}

const nameInput = z
  .string()
  .trim()
  .min(1)
  .max(MAX_NAME_LENGTH)
  .refine((name) => /^\p{L}[\p{L}\p{M}\d _-]*$/u.test(name), "Use letters, digits and spaces")
  .meta({ examples: ["language"] })
  .transform(preferenceName);

const valueInput = z
  .string()
  .trim()
  .min(1)
  .max(MAX_VALUE_LENGTH)
  .refine((value) => !/\p{Cc}/u.test(value), "Use one line of plain text");

const rememberedOutput = z.object({ name: z.string(), value: z.string() });
type Remembered = z.output<typeof rememberedOutput>;

export function rememberPreference({ database }: Deps): Tool<"remember_preference", Remembered> {
  /** The value that a new one would replace. */
  async function makeRoom(name: string, user: Caller): Promise<string | undefined> {
    const kept = await preferencesOf(database, user.id);
    if (kept.has(name) || kept.size < MAX_PREFERENCES) return kept.get(name);
    throw new ToolError(
      "rejected",
      `I can remember ${MAX_PREFERENCES} preferences, and have: ${[...kept.keys()].join(", ")}.`,
      "Ask which one to drop with forget_preference.",
    );
  }
  return defineTool({
    name: "remember_preference",
    description:
      "Remembers how the employee likes to be answered, such as their language, across conversations. Use only when asked to. It changes no HR record.",
    input: z.strictObject({ name: nameInput, value: valueInput }),
    effect: "write",
    transactional: true,
    group: "profile",
    audited: [],
    output: rememberedOutput,
    async preview({ name, value }, { user }) {
      const earlier = await makeRoom(name, user);
      const replacing = earlier && earlier !== value ? `, in place of "${earlier}"` : "";
      return { description: `Remember your preferred ${name} as "${value}"${replacing}.` };
    },
    async run({ name, value }, { user }) {
      // Otherwise two writes could both take the last place.
      await database.lock(`preferences:${user.id}`);
      await makeRoom(name, user);
      await savePreference(database, { employee_id: user.id, name, value });
      return { name, value };
    },
    stillStands: async ({ name, value }, { user }) =>
      (await preferencesOf(database, user.id)).get(name) === value,
    render: ({ name, value }) =>
      `I will remember your preferred ${name}: ${escapeMarkdown(value)}.`,
  });
}

const forgottenOutput = z.object({
  forgotten: z.array(z.string()),
  remaining: z.array(z.string()),
});
type Forgotten = z.output<typeof forgottenOutput>;

export function forgetPreference({ database }: Deps): Tool<"forget_preference", Forgotten> {
  async function choose(name: string | undefined, user: Caller): Promise<Forgotten> {
    const kept = [...(await preferencesOf(database, user.id)).keys()];
    const forgotten = kept.filter((other) => name === undefined || other === name);
    const remaining = kept.filter((other) => !forgotten.includes(other));
    if (forgotten.length > 0) return { forgotten, remaining };
    throw new ToolError(
      "not_found",
      kept.length > 0
        ? `I have no preference called "${name}", only: ${kept.join(", ")}.`
        : "I have no preferences stored for you.",
      "Tell the user what is stored.",
    );
  }
  return defineTool({
    name: "forget_preference",
    description: "Forgets one remembered preference, or with no name all of them.",
    input: z.strictObject({ name: nameInput.optional() }),
    effect: "write",
    transactional: true,
    group: "profile",
    audited: [],
    output: forgottenOutput,
    async preview({ name }, { user }) {
      const names = (await choose(name, user)).forgotten.join(", ");
      return {
        description: `Forget ${name ? "your preferred" : "all your preferences:"} ${names}.`,
      };
    },
    async run({ name }, { user }) {
      const choice = await choose(name, user);
      await dropPreferences(database, user.id, choice.forgotten);
      return choice;
    },
    stillStands: async ({ remaining }, { user }) =>
      [...(await preferencesOf(database, user.id)).keys()].every((name) =>
        remaining.includes(name),
      ),
    render: ({ forgotten }) => `I have forgotten your preferred ${forgotten.join(", ")}.`,
  });
}
