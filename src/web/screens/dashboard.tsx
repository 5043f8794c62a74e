import { ChartColumn } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import type { Insights } from "../../hr/insights/report.js";
import { ByDay, ByTopic, Headlines, Unanswered } from "../dashboard/questions.js";
import { Servers, Tools } from "../dashboard/tools.js";
import { Segments } from "../ui/form.js";
import { Page } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";

const PERIODS = { "7": "7 days", "30": "30 days", "90": "90 days" };

export default function Dashboard(): ReactNode {
  const [days, setDays] = useState<keyof typeof PERIODS>("30");
  const loaded = useSWR<Insights, Error>(`/api/insights?days=${days}`, { keepPreviousData: true });
  return (
    <Page
      title="Dashboard"
      lead="Counts only: no names, no questions, and nothing confidential."
      actions={<Segments label="Period" options={PERIODS} value={days} onChange={setDays} />}
    >
      <Loaded from={loaded} rows={5}>
        {(insights) =>
          insights.total.questions === 0 ? (
            <div className="card">
              <Empty icon={ChartColumn} title="No questions in this period">
                Figures appear as soon as people start asking.
              </Empty>
            </div>
          ) : (
            <>
              <Headlines {...insights} />
              <ByDay {...insights} />
              <div className="columns">
                <ByTopic {...insights} />
                <Unanswered {...insights} />
              </div>
              <Tools {...insights} />
            </>
          )
        }
      </Loaded>
      <Servers />
    </Page>
  );
}
