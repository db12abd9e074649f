import { useSyncExternalStore } from "react";

// `hashchange` comes a task later: a control would spring back meanwhile, and a second choice would undo the first.
function subscribe(changed: () => void) {
  addEventListener("popstate", changed);
  return () => removeEventListener("popstate", changed);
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
