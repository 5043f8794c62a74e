import type { ReactNode } from "react";
import { mutate } from "swr";
import useSWRImmutable from "swr/immutable";
import { useLocation } from "wouter";
import { SESSION } from "../lib/http.js";
import { type User, useSession } from "../lib/session.js";

const ROLE_NAMES = { handler: "HR, confidential cases", hr: "HR", manager: "manager" };

function labelOf({ name, roles }: User): string {
  const [, role = "employee"] =
    Object.entries(ROLE_NAMES).find(([one]) => roles.includes(one)) ?? [];
  return `${name} (${role})`;
}

export function DemoBanner(): ReactNode {
  const { user } = useSession();
  const [, navigate] = useLocation();
  const { data: people = [user] } = useSWRImmutable<User[]>("/api/demo/people");

  function become(id: string): void {
    document.cookie = `hrdesk_as=${encodeURIComponent(id)}; path=/; SameSite=Strict`;
    navigate("/");
    void mutate(SESSION);
  }

  return (
    <section className="demo-banner" aria-label="Demo">
      <p>
        <strong>Demo company.</strong> Sample data, no sign-in.
      </p>
      <label>
        <span>View as</span>
        <select value={user.id} onChange={(event) => become(event.target.value)}>
          {people.map((person) => (
            <option key={person.id} value={person.id}>
              {labelOf(person)}
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}
