import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { Children, type ReactNode } from "react";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

interface Titled {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: Titled & { title: string }) {
  return (
    <header className="heading page-header">
      <div>
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  );
}

interface CardProps extends Titled {
  /** No padding around the content, for a table or a list. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, className = "", children }: CardProps) {
  return (
    <section className={`card ${className}`} data-flush={flush || undefined}>
      {(title || actions) && (
        <header className="heading">
          <div>
            {title && <h2>{title}</h2>}
            {description && <p className="hint">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      {Children.toArray(children).length > 0 && <div className="card-body">{children}</div>}
    </section>
  );
}

export function Badge({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {children}
    </span>
  );
}

const BANNER_ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface BannerProps extends Omit<Titled, "description"> {
  tone?: Tone;
  children?: ReactNode;
}

export function Banner({ tone = "neutral", title, actions, children }: BannerProps) {
  const Icon = BANNER_ICONS[tone];
  return (
    <div className="banner" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Stat({ label, value, hint }: { label: string; value: ReactNode; hint?: ReactNode }) {
  return (
    <dl className="stat">
      <dt>{label}</dt>
      <dd className="stat-value">{value}</dd>
      {hint && <dd className="hint">{hint}</dd>}
    </dl>
  );
}

/** A decorative bar for a figure shown beside it; `share` is from -1 to 1. */
export function Meter({ share }: { share: number }) {
  return (
    <span className="meter" data-negative={share < 0 || undefined} aria-hidden>
      <span style={{ width: `${Math.min(1, Math.abs(share) || 0) * 100}%` }} />
    </span>
  );
}
