import { useState } from "react";

/** State that this browser keeps. `name` must not change while it is in use. */
export function useStored(name: string): [string | null, (value: string | null) => void] {
  const key = `hrdesk:${name}`;
  const [value, setValue] = useState(() => localStorage.getItem(key));
  function store(next: string | null): void {
    if (next === null) localStorage.removeItem(key);
    else localStorage.setItem(key, next);
    setValue(next);
  }
  return [value, store];
}
