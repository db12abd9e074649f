import { throttle } from "es-toolkit";
import { useCallback, useEffect, useRef, useState } from "react";
import type { EndpointName, InputOf, OutputOf } from "../../shared/api/endpoints.ts";
import type { ApiError } from "../../shared/api/errors.ts";
import type { Subject } from "../../shared/api/events.ts";
import { call, onStale } from "./gateway.ts";

const MIN_REFETCH_MS = 500;

export interface Query<Data> {
  /** The last answer. It stays while the next one loads, so that nothing flickers. */
  data: Data | undefined;
  error: ApiError | undefined;
  /** True until the current input has been answered. */
  loading: boolean;
  reload(): Promise<void>;
}

interface Options {
  /** Fetch again when one of these changes; `records` includes each new request. */
  on?: readonly Subject[];
  enabled?: boolean;
  /** Wait for a pause in the changes of `input`. */
  debounceMs?: number;
}

export function useQuery<Name extends EndpointName>(
  name: Name,
  input?: InputOf<Name>,
  { on = [], enabled = true, debounceMs = 0 }: Options = {},
): Query<OutputOf<Name>> {
  const key = JSON.stringify([name, input ?? {}, on]);
  const [answer, setAnswer] = useState<{ key?: string; data?: OutputOf<Name>; error?: ApiError }>({});
  const reloadRef = useRef(async () => {});

  useEffect(() => {
    if (!enabled) return;
    const [name, input, subjects]: [Name, InputOf<Name>, Subject[]] = JSON.parse(key);
    let asked = 0;
    let shown = 0;
    async function load() {
      const turn = ++asked;
      const result = await call(name, input).then(
        (data) => ({ data, error: undefined }),
        (error: ApiError) => ({ error }),
      );
      if (turn < shown) return;
      shown = turn;
      setAnswer((last) => ({ ...last, ...result, key }));
    }
    reloadRef.current = load;
    const first = setTimeout(load, debounceMs);
    const refetch = throttle(load, MIN_REFETCH_MS);
    const stop = onStale(subjects, refetch);
    return () => {
      shown = Number.POSITIVE_INFINITY;
      clearTimeout(first);
      refetch.cancel();
      stop();
    };
  }, [key, enabled, debounceMs]);

  const reload = useCallback(() => reloadRef.current(), []);
  return { data: answer.data, error: answer.error, loading: enabled && answer.key !== key, reload };
}
