import "./share-list.css";
import { formatTokens } from "../lib/format.ts";
import { Meter } from "./surfaces.tsx";

interface Share {
  name: string;
  tokens: number;
  /** Shown in place of the tokens. */
  note?: string;
  figure: string;
  /** The length of its bar, from -1 to 1. */
  share: number;
}

/** The parts of a whole, each with its tokens, a figure and a bar. */
export function ShareList({ label, shares }: { label: string; shares: Share[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
    <ul className="shares" aria-label={label} tabIndex={0}>
      {shares.map(({ name, tokens, note, figure, share }) => (
        <li key={name}>
          <span className="truncate" title={name}>
            {name}
          </span>
          <span className="numeric muted" title={`${formatTokens(tokens)} tokens`}>
            {note ?? (tokens ? formatTokens(tokens) : "")}
          </span>
          <span className="numeric strong">{figure}</span>
          <Meter share={share} />
        </li>
      ))}
    </ul>
  );
}
