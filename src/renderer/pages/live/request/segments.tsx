import { Equal, TimerOff } from "lucide-react";
import { useState } from "react";
import type { OutputOf } from "../../../../shared/api/endpoints.ts";
import { Banner, Card, EmptyState, Segmented, SegmentList } from "../../../components/index.ts";
import { NeverShorten } from "./never-shorten.tsx";

export function Segments({ text, segments }: OutputOf<"getRequest">) {
  const groups = { fresh: segments.filter(({ fresh }) => fresh), earlier: segments.filter(({ fresh }) => !fresh) };
  const [group, setGroup] = useState<keyof typeof groups>(groups.fresh.length ? "fresh" : "earlier");

  if (text === "gone") {
    return (
      <EmptyState icon={TimerOff} title="The text of this request is gone">
        Pith holds before and after in memory only. To keep a redacted copy for some days, turn on the history in{" "}
        <a href="#/settings">Settings</a>.
      </EmptyState>
    );
  }
  if (!segments.length) return <EmptyState icon={Equal} title="No text in this request was shortened" />;

  const options = [
    { value: "fresh", label: `New in this request (${groups.fresh.length})` },
    { value: "earlier", label: `From earlier turns (${groups.earlier.length})` },
  ] as const;
  return (
    <Card title="What changed" actions={<Segmented label="Show" value={group} options={options} onChange={setGroup} />}>
      {text === "history" && <Banner>This text comes from the history on disk, with secrets redacted.</Banner>}
      <SegmentList key={group} segments={groups[group]} actionsFor={(segment) => <NeverShorten segment={segment} />} />
      {!groups[group].length && <p className="muted">None.</p>}
    </Card>
  );
}
