import { BookOpen, CalendarDays, FileText, PartyPopper, Scale, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "../lib/session.js";

const SUGGESTIONS = [
  { icon: CalendarDays, question: "How much leave do I have left?" },
  { icon: Wallet, question: "Show my latest payslip" },
  { icon: Scale, question: "Why did my pay change last month?" },
  { icon: PartyPopper, question: "Which holidays are coming up?" },
  { icon: BookOpen, question: "What is the policy on working from home?" },
  { icon: FileText, question: "I need an employment letter" },
];

export function Welcome({ onAsk }: { onAsk(question: string): void }): ReactNode {
  const { user } = useSession();
  return (
    <div className="welcome">
      <h1>
        <span className="accent">Hello, {user.name}.</span> What can I help with?
      </h1>
      <ul className="suggestions" aria-label="Suggested questions">
        {SUGGESTIONS.map(({ icon: Icon, question }) => (
          <li key={question}>
            <button type="button" onClick={() => onAsk(question)}>
              <Icon className="accent" /> {question}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
