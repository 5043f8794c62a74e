import { PartyPopper } from "lucide-react";
import type { ReactNode } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Capability } from "../capability.js";
import { Card } from "../ui/layout.js";
import { Beside, holidayEntry } from "./calendar.js";

export const calendar: Capability = {
  cards: { get_holidays: Holidays },
  suggestions: [{ icon: PartyPopper, question: "Which holidays are coming up?" }],
};

function Holidays({ calendar, holidays }: ToolOutputs["get_holidays"]): ReactNode {
  if (holidays.length === 0) return null;
  return (
    <Card title="Holidays" icon={PartyPopper} aside={<small>{calendar} calendar</small>}>
      <Beside entries={holidays.map(holidayEntry)} />
    </Card>
  );
}
