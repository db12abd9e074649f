import { useRef } from "react";

/** Ignores a call while the one before it is still at work, as on a double click. */
export function useExclusive<Args extends unknown[]>(
  act?: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  const busy = useRef(false);
  return async (...args) => {
    if (busy.current) return;
    busy.current = true;
    try {
      await act?.(...args);
    } finally {
      busy.current = false;
    }
  };
}
