import { useRef, useState } from "react";

export interface Action<Input> {
  /** Does nothing while it is already running. */
  run(input: Input): Promise<void>;
  busy: boolean;
  error: Error | undefined;
}

export function useAction<Input = void>(work: (input: Input) => Promise<unknown>): Action<Input> {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  async function run(input: Input): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work(input);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    } finally {
      running.current = false;
    }
  }

  return { run, busy: state.busy, error: state.error };
}
