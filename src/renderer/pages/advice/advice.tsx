import "./advice.css";
import { CircleCheck, Hourglass } from "lucide-react";
import { useEffect, useState } from "react";
import { hasEnoughTraffic, notesOnAdvice, outcomeOf, worthText } from "../../../shared/advice-notes.ts";
import type { AdviceItem, AdviceReport, AppliedAdvice } from "../../../shared/api/advice.ts";
import { Button, Card, EmptyState, Loaded, PageHeader } from "../../components/index.ts";
import { formatDay, formatTokens } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { navigate } from "../../lib/route.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { FileChange } from "../agents/connect-dialog.tsx";
import { WithCode } from "../agents/faults.tsx";
import { ApplyDialog } from "./apply-dialog.tsx";

/** A month's traffic is read each time, which is too much for every request. */
const REFRESH_MS = 10_000;

export default function Advice() {
  const advice = useQuery("getAdvice", undefined, { on: ["agents", "audit", "settings"] });
  const [applying, setApplying] = useState<AdviceItem>();
  useEffect(() => {
    const timer = setInterval(advice.reload, REFRESH_MS);
    return () => clearInterval(timer);
  }, [advice.reload]);

  return (
    <>
      <PageHeader
        title="Advice"
        description="What your own traffic shows could cost less. Nothing changes unless you apply it."
      />
      <Loaded query={advice}>
        {(report) => (
          <>
            <Card flush>
              {report.items.length ? (
                <ol className="advice-list" aria-label="Advice">
                  {report.items.map((item) => (
                    <Item key={item.id} item={item} onApply={() => setApplying(item)} />
                  ))}
                </ol>
              ) : (
                <NoAdvice report={report} />
              )}
            </Card>
            {report.applied.length > 0 && (
              <Card flush title="Applied" description="Measured on the requests that have come since.">
                <ul className="advice-list" aria-label="Applied">
                  {report.applied.map((applied) => (
                    <Applied key={applied.id} applied={applied} />
                  ))}
                </ul>
              </Card>
            )}
            {hasEnoughTraffic(report) && <p className="hint">{notesOnAdvice(report).join(" ")}</p>}
          </>
        )}
      </Loaded>
      {applying && <ApplyDialog item={applying} onClose={() => setApplying(undefined)} />}
    </>
  );
}

const NoAdvice = ({ report }: { report: AdviceReport }) =>
  hasEnoughTraffic(report) ? (
    <EmptyState icon={CircleCheck} title="Nothing is worth changing" />
  ) : (
    <EmptyState icon={Hourglass} title="Too little traffic to judge">
      {notesOnAdvice(report).join(" ")}
    </EmptyState>
  );

function Item({ item, onApply }: { item: AdviceItem; onApply(): void }) {
  const { title, evidence, remedy, parts, effect, perMonth, canApply, route } = item;
  return (
    <li>
      <p className="advice-worth" data-effect={effect}>
        <strong>{worthText(perMonth)}</strong>{" "}
        <span className="hint">a month {effect === "saves" ? "to save" : "spent"}</span>
      </p>
      <div className="advice-body">
        <h2>{title}</h2>
        <p>{evidence}</p>
        {parts.length > 0 && (
          <ul className="advice-parts">
            {parts.map(({ name, tokens, loses }) => (
              <li key={name}>
                <span>
                  <code>{name}</code> {loses && <span className="muted">for {loses}</span>}
                </span>
                <span className="muted">{formatTokens(tokens)} tokens</span>
              </li>
            ))}
          </ul>
        )}
        <p className="muted">
          <WithCode text={remedy} />
        </p>
      </div>
      {canApply && (
        <Button aria-label={`Apply: ${title}`} onClick={onApply}>
          Apply…
        </Button>
      )}
      {route && (
        <Button aria-label={`Open: ${title}`} onClick={() => navigate(route)}>
          Open
        </Button>
      )}
    </li>
  );
}

function Applied({ applied }: { applied: AppliedAdvice }) {
  const { id, title, at, files } = applied;
  return (
    <li>
      <p className="advice-worth muted">{formatDay(at)}</p>
      <div className="advice-body">
        <h3>{title}</h3>
        <p>{outcomeOf(applied)}</p>
        <details>
          <summary className="muted">The change</summary>
          {files.map((file) => (
            <FileChange key={file.path} file={file} />
          ))}
        </details>
      </div>
      <Button aria-label={`Undo: ${title}`} onClick={() => attempt(call("undoAdvice", { params: { id } }))}>
        Undo
      </Button>
    </li>
  );
}
