import type { ConversationCall } from "../../../shared/api/conversations.ts";
import { type Column, Table } from "../../components/index.ts";
import { formatTokens, formatUsd } from "../../lib/format.ts";
import { causeName } from "../../lib/names.ts";
import { liveRoute } from "../live/view.ts";

interface Calls {
  conversation: string;
  calls: ConversationCall[];
}

const OWN_MISSES = {
  recall: "The agent recalled text that Pith had left out",
  repeat: "The agent repeated a call to see its whole result",
  reread: "The agent read an aged file again",
  edit: "An edit failed on text that Pith had left out",
};

const turnColumn = (header: string, conversation: string, why: (call: ConversationCall) => string | undefined) => ({
  header,
  cell: (call: ConversationCall) => (
    <>
      <a href={`#${liveRoute({ conversation }, call.id)}`}>Turn {call.turn + 1}</a>
      <p className="hint">{why(call)}</p>
    </>
  ),
});

export function CacheMisses({ conversation, calls }: Calls) {
  const rows = calls.filter(({ cacheMiss }) => cacheMiss);
  const columns: Column<ConversationCall>[] = [
    turnColumn("Cache miss", conversation, ({ cacheMiss }) => cacheMiss && causeName(cacheMiss)),
    { header: "Tokens paid again", numeric: true, cell: ({ cacheMiss }) => formatTokens(cacheMiss?.tokens) },
    { header: "Cost", numeric: true, cell: ({ cacheMiss }) => formatUsd(cacheMiss?.usd) },
  ];
  return rows.length > 0 && <Table label="Cache misses" columns={columns} rows={rows} rowKey={({ id }) => id} />;
}

/** Where Pith cut too much. */
export function OwnMisses({ conversation, calls }: Calls) {
  const rows = calls.filter(({ misses }) => misses?.length);
  const whyOf = ({ misses }: ConversationCall) => [...new Set(misses)].map((miss) => OWN_MISSES[miss]).join(". ");
  const columns: Column<ConversationCall>[] = [
    turnColumn("Cut too much", conversation, whyOf),
    { header: "Cost", numeric: true, cell: ({ missesUsd }) => formatUsd(missesUsd) },
  ];
  return rows.length > 0 && <Table label="Cut too much" columns={columns} rows={rows} rowKey={({ id }) => id} />;
}
