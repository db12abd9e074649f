import { ShieldCheck, Undo2 } from "lucide-react";
import type { SegmentView } from "../../../../shared/record.ts";
import { Button } from "../../../components/index.ts";
import { useSettings } from "../../../lib/settings.ts";
import { toast } from "../../../lib/toasts.ts";
import { useQuery } from "../../../lib/use-query.ts";

export function NeverShorten({ segment: { commandLine, path } }: { segment: SegmentView }) {
  const { settings, update } = useSettings();
  const query = useQuery(
    "getCommandStart",
    { body: { commandLine: commandLine ?? "" } },
    { enabled: Boolean(commandLine) },
  );
  const [list, noun, entry] = commandLine
    ? (["commands", "command", query.data?.start] as const)
    : (["paths", "path", path] as const);
  if (!entry) return null;

  const entries = settings.neverShorten[list];
  const listed = entries.includes(entry);
  async function toggle(entry: string) {
    const next = listed ? entries.filter((other) => other !== entry) : [...entries, entry];
    const saved = await update({ neverShorten: { [list]: next } });
    if (saved && !listed) toast(`New results of ${entry} pass whole. The list is on the Modes page.`);
  }
  return (
    <Button size="small" title={entry} icon={listed ? Undo2 : ShieldCheck} onClick={() => toggle(entry)}>
      {listed ? `Shorten this ${noun} again` : `Never shorten this ${noun}`}
    </Button>
  );
}
