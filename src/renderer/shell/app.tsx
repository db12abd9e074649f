import "./shell.css";
import { useEffect } from "react";
import { EmptyState, Loading } from "../components/index.ts";
import { Toasts } from "../components/toasts.tsx";
import { useGateway } from "../lib/gateway.ts";
import { useRoute } from "../lib/route.ts";
import { useSettings } from "../lib/settings.ts";
import { GatewayDown } from "./gateway-down.tsx";
import { Messages } from "./messages.tsx";
import { Notices } from "./notices.tsx";
import { PageBoundary } from "./page-boundary.tsx";
import { PAGES } from "./pages.ts";
import { Sidebar } from "./sidebar.tsx";

export function App() {
  const route = useRoute();
  const page = route.page ? PAGES.find(({ name }) => name === route.page) : PAGES[0];
  const failed = useGateway(({ connection }) => connection === "failed");
  const loaded = useSettings((state) => state.loaded);

  useEffect(() => {
    document.title = page ? `${page.title} · Pith` : "Pith";
    scrollTo(0, 0);
  }, [page]);

  return (
    <>
      <Sidebar current={page?.name} />
      <main className="stack" tabIndex={-1}>
        <Messages />
        {failed && <GatewayDown />}
        {!failed && !loaded && <Loading label="Starting the gateway" />}
        {loaded && <Notices />}
        {loaded && (
          <PageBoundary key={page?.name}>
            {page ? <page.component /> : <EmptyState title="There is no such page" />}
          </PageBoundary>
        )}
      </main>
      <Toasts />
    </>
  );
}
