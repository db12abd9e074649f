import { type AuditReport, type ModeFigures, TOKEN_USES } from "../../../shared/api/audit.ts";
import { notesOn, reasonFor } from "../../../shared/audit-notes.ts";
import { selectMode } from "../../../shared/settings/compression.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Badge, Banner, Button, Card, type Column, ShareList, Stat, Table } from "../../components/index.ts";
import { formatCount, formatPercent, formatTime, formatTokens, formatUsd, plural } from "../../lib/format.ts";
import { usePickedMode, useSettings } from "../../lib/settings.ts";

function Recommendation({ report }: { report: AuditReport }) {
  const { update } = useSettings();
  const picked = usePickedMode();
  const { recommended } = report;
  const { label } = MODE_GUIDE[recommended];
  const action =
    picked === recommended ? (
      <span className="muted">In use</span>
    ) : (
      <Button variant="primary" size="small" onClick={() => update(selectMode(recommended))}>
        Use {label}
      </Button>
    );
  return (
    <Banner tone="good" title={`${label} is recommended.`} actions={action}>
      {reasonFor(report)}
    </Banner>
  );
}

const outOf = (part: number, whole: number) => (
  <>
    {formatCount(part)} <span className="muted">of {formatCount(whole)}</span>
  </>
);

function ModeTable({ report: { modes, recommended, actions, edits } }: { report: AuditReport }) {
  const columns: Column<ModeFigures>[] = [
    {
      header: "Mode",
      cell: ({ mode }) => (
        <span className="audit-mode strong">
          {MODE_GUIDE[mode].label} {mode === recommended && <Badge tone="good">recommended</Badge>}
        </span>
      ),
    },
    { header: "Saved", numeric: true, cell: ({ savedUsd }) => <strong>{formatUsd(savedUsd)}</strong> },
    { header: "Of the bill", numeric: true, cell: ({ billSavedPercent }) => formatPercent(billSavedPercent) },
    { header: "At one price", numeric: true, cell: ({ flatBillSavedPercent }) => formatPercent(flatBillSavedPercent) },
    { header: "Of the tokens", numeric: true, cell: ({ tokensSavedPercent }) => formatPercent(tokensSavedPercent) },
    { header: "Actions hit", numeric: true, cell: ({ lostActions }) => outOf(lostActions, actions) },
    { header: "Edits hit", numeric: true, cell: ({ lostEdits }) => outOf(lostEdits, edits) },
  ];
  return (
    <Card
      flush
      title="What each mode would have done"
      description="At one price: the share of the bill if all models cost the same. An action is hit by a loss if it used a name or a line that the mode would have left out."
    >
      <Table label="Modes" columns={columns} rows={modes} rowKey={({ mode }) => mode} />
    </Card>
  );
}

function TokenUses({ uses }: { uses: AuditReport["tokensByUse"] }) {
  const shares = uses.map(({ use, tokens, percent }) => ({
    name: TOKEN_USES[use],
    tokens,
    figure: formatPercent(percent),
    share: percent / 100,
  }));
  return (
    <Card title="Where the tokens went" description="Text counts once for every call that carried it.">
      <ShareList label="Where the tokens went" shares={shares} />
    </Card>
  );
}

export function Report({ report }: { report: AuditReport }) {
  return (
    <>
      <Card>
        <div className="stats">
          <Stat
            label="Conversations"
            value={formatCount(report.conversations)}
            hint={`in ${plural(report.files, "file")}`}
          />
          <Stat
            label="Model calls"
            value={formatCount(report.calls)}
            hint={`audited ${formatTime(report.finishedAt)}`}
          />
          <Stat label="Prompt tokens" value={formatTokens(report.promptTokens)} hint="over all calls" />
          <Stat
            label="Bill without Pith"
            value={formatUsd(report.spentUsd)}
            hint={`${formatUsd(report.costUsd)} of it for prompts`}
          />
        </div>
      </Card>
      <Recommendation report={report} />
      <ModeTable report={report} />
      <div className="columns">
        <TokenUses uses={report.tokensByUse} />
        <Card title="How to read this">
          <ul className="audit-notes muted" aria-label="Notes">
            {[...new Set(notesOn(report))].map((note) => (
              <li key={note}>{note}</li>
            ))}
            <li>Read from {report.places.join(", ")}.</li>
          </ul>
        </Card>
      </div>
    </>
  );
}
