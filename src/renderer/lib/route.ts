import { useSyncExternalStore } from "react";

function subscribe(changed: () => void) {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

/** `#/filters/make?x=1` gives the page `filters`, the rest `make` and the query `x=1`. */
export function useRoute(): { page: string; rest: string; query: URLSearchParams } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, page = "", rest = "", query = ""] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { page, rest, query: new URLSearchParams(query) };
}

export function navigate(route: string): void {
  location.hash = route;
}
