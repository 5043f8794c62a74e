import { type ComponentProps, useEffect, useRef } from "react";

const MARGIN_PX = 16;

type Follow = ComponentProps<"div"> & { follow(): void };

/**
 * Scrolls with the latest turn as it grows, but never past its start, and leaves off once the
 * reader takes over. All but `follow` goes on the element that scrolls.
 */
export function useFollow(threadId: string | null): Follow {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useEffect(() => {
    const scroller = ref.current!;
    following.current = true;
    const observer = new ResizeObserver(() => {
      const latest = [...scroller.querySelectorAll<HTMLElement>(".turn, .confirmation")].at(-1);
      if (following.current) scroller.scrollTop = (latest?.offsetTop ?? 0) - MARGIN_PX;
    });
    observer.observe(scroller.firstElementChild!);
    return () => observer.disconnect();
  }, [threadId]);

  const release = (): void => void (following.current = false);
  return {
    ref,
    onWheel: release,
    onPointerDown: release,
    onKeyDown: release,
    follow: () => void (following.current = true),
  };
}
