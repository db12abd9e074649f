import { Banner, Button } from "../components/index.ts";
import { useSettings } from "../lib/settings.ts";
import { useQuery } from "../lib/use-query.ts";

/** States that change the meaning of every page. */
export function Notices() {
  const { settings, update } = useSettings();
  const status = useQuery("getStatus", undefined, { on: ["gateway"] }).data;
  return (
    <>
      {status?.problems.map((problem) => (
        <Banner key={problem} tone="warn">
          {problem}
        </Banner>
      ))}
      {settings.enabled && settings.watchOnly && (
        <Banner
          tone="warn"
          title="Watch only."
          actions={
            <Button size="small" onClick={() => update({ watchOnly: false })}>
              Start saving
            </Button>
          }
        >
          New text is forwarded unchanged, and Pith records what it would have saved.
        </Banner>
      )}
    </>
  );
}
