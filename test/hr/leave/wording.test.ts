import { expect, test } from "vitest";
import { callerOf } from "../../../src/hr/people/callers.js";
import { toolContext } from "../../../src/pipeline/tool.js";
import { testToolbox } from "../../support/toolbox.js";

const diwali = { leave_type: "earned", start: "6 Nov", end: "10 Nov" };

test("on the demo company, each result fits its schema and reads well", async () => {
  const { core, toolbox } = await testToolbox();
  const tools = [...toolbox.builtIn, ...core.hr().calendar.serverTools];
  const steps: [string, string, Record<string, unknown>][] = [
    ["E1042", "is_working_day", { day: "2026-10-20" }],
    ["E1042", "is_working_day", { day: "Saturday" }],
    ["E2001", "is_working_day", { day: "2026-10-20" }],
    ["E1042", "get_holidays", { month: 3 }],
    ["E3001", "list_holidays", { month: 3, year: 2027 }],
    ["E1042", "get_leave_balance", { leave_type: "earned" }],
    ["E1042", "preview_leave", diwali],
    ["E1042", "request_leave", { ...diwali, note: "[Diwali](x)" }],
    ["E1001", "list_team_requests", {}],
    ["E1001", "decide_leave", { request_id: "LR-0002", decision: "approve", note: "*Enjoy*" }],
    ["E1001", "who_is_out", { start: "10 Nov" }],
    ["E1042", "list_leave_requests", {}],
    ["E1042", "get_leave_balance", {}],
    ["E1042", "cancel_leave", { request_id: "LR-0002" }],
  ];
  const said = [];
  for (const [as, name, args] of steps) {
    const tool = tools.find((candidate) => candidate.name === name)!;
    const result = await toolbox.pipeline.call(
      tool,
      args,
      toolContext({ user: await callerOf(core, as) }),
    );
    expect(result).toMatchObject(tool.output!.parse(result) as object);
    said.push(tool.render!(result, args));
  }
  expect(said.join("\n\n")).toMatchInlineSnapshot(`
    "Tue 20 Oct 2026 is **not** a working day for you: Dussehra.

    Sat 3 Oct 2026 is **not** a working day for you: weekend or weekly day off (Saturday).

    Tue 20 Oct 2026 is a working day for you: an ordinary Tuesday.

    Your holidays in March 2027 (Pune calendar):

    - Mon 22 Mar 2027: **Holi**

    There are no company holidays in March 2027 (New York calendar).

    Your Earned Leave for 2026: **12 days** available.

    That is 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026, not counting Diwali, Diwali (day in lieu). It takes 2 days from 2026, leaving 10 days. Nothing is booked yet.

    Requested as **LR-0002**: 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026. It takes 2 days from 2026, leaving 10 days. It is pending with Kavita Iyer.

    Your team's pending leave requests:

    - Priya Nair, LR-0002, **pending**: 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026. Note: "\\[Diwali\\](x)"
    - Arjun Mehta, LR-0001, **pending**: 3 days of Earned Leave, Wed 18 Nov 2026 to Fri 20 Nov 2026. Note: "A family wedding"

    Priya Nair, LR-0002, **approved**: 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026.

    On leave in your team, Tue 10 Nov 2026:

    - **Priya Nair**: Fri 6 Nov 2026 to Tue 10 Nov 2026

    Your leave requests:

    - LR-0002, **approved**: 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026. Your approver wrote: "\\*Enjoy\\*"

    Your leave for 2026:

    - Casual Leave: **4 days** available
    - Earned Leave: **10 days** available (12, less 2 approved)
    - Sick Leave: **7 days** available

    LR-0002, **cancelled**: 2 days of Earned Leave, Fri 6 Nov 2026 to Tue 10 Nov 2026. It is no longer charged to you."
  `);
});
