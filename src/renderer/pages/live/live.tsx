import "./live.css";
import { useEffect } from "react";
import { Card, Loaded, PageHeader } from "../../components/index.ts";
import { navigate, useRoute } from "../../lib/route.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Breakdown } from "./breakdown.tsx";
import { ExportButtons } from "./export-buttons.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { Headline } from "./headline.tsx";
import { Limits } from "./limits.tsx";
import { RequestSheet } from "./request/request-sheet.tsx";
import { RequestList } from "./request-list.tsx";
import { useRequests } from "./use-requests.ts";
import { liveRoute, viewOf } from "./view.ts";
import { Welcome } from "./welcome.tsx";

const CLOCK_MS = 60_000;

export default function Live() {
  const { rest: requestId, query } = useRoute();
  const view = viewOf(query);
  const { range } = view;
  const overview = useQuery("getOverview", { query: view }, { on: ["records"] });
  const feed = useRequests(view);

  // "Today" moves on without any request.
  useEffect(() => {
    const timer = setInterval(overview.reload, CLOCK_MS);
    return () => clearInterval(timer);
  }, [overview.reload]);

  return (
    <>
      <Loaded query={overview}>
        {(data) =>
          data.hasTraffic ? (
            <>
              <PageHeader title="Live" actions={<FilterBar overview={data} view={view} />} />
              <Headline
                overview={data}
                range={range}
                onRange={(picked) => navigate(liveRoute({ ...view, range: picked }))}
              />
              <Limits />
              <div className="live-columns live-traffic">
                <Card flush title="Requests" actions={<ExportButtons view={view} />}>
                  <RequestList key={liveRoute(view)} feed={feed} view={view} />
                </Card>
                <Breakdown overview={data} range={range} />
              </div>
            </>
          ) : (
            <Welcome feed={feed} />
          )
        }
      </Loaded>
      {requestId && (
        <RequestSheet
          key={requestId}
          id={requestId}
          listed={feed.requests?.find(({ id }) => id === requestId)}
          onClose={() => navigate(liveRoute(view))}
        />
      )}
    </>
  );
}
