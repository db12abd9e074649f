import { CircleAlert, Inbox, KeyRound, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf, needsToken } from "../lib/errors.ts";
import type { Query } from "../lib/use-query.ts";
import { Button } from "./button.tsx";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon = Inbox, title, action, children }: EmptyProps) {
  return (
    <div className="state">
      <Icon aria-hidden />
      <p className="strong">{title}</p>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div className="state loading" role="status" aria-busy>
      <span className="spinner" />
      <p className="muted">{label}…</p>
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?(): void }) {
  const locked = needsToken(error);
  return (
    <div role="alert">
      <EmptyState
        icon={locked ? KeyRound : CircleAlert}
        title={locked ? "This part is locked" : "This could not be shown"}
        action={onRetry && !locked && <Button onClick={onRetry}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

/** Shows the loading or the error state until the query has data. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children(data: Data): ReactNode }) {
  const { data, error, reload } = query;
  // The shell reports a gateway that is down; what was on screen can stay.
  if (error && (data === undefined || error.status !== 0)) return <ErrorState error={error} onRetry={reload} />;
  return data === undefined ? <Loading /> : children(data);
}
