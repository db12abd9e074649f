type Figure = number | null | undefined;

export const UNKNOWN = "–";

/** A dash for an unknown value, and a real minus sign. */
function formatter(optionsFor: (size: number) => Intl.NumberFormatOptions, unit = "") {
  const formats = new Map<string, Intl.NumberFormat>();
  return (value: Figure): string => {
    if (value === null || value === undefined || !Number.isFinite(value)) return UNKNOWN;
    const options = optionsFor(Math.abs(value));
    const key = JSON.stringify(options);
    const format = formats.get(key) ?? new Intl.NumberFormat("en-US", options);
    formats.set(key, format);
    return `${value < 0 ? "−" : ""}${format.format(Math.abs(value))}${unit}`;
  };
}

/** 12,345 */
export const formatCount = formatter(() => ({ maximumFractionDigits: 0 }));

/** 9,876, then 12.3K and 4.56M */
export const formatTokens = formatter((size) =>
  size < 10_000
    ? { maximumFractionDigits: 0 }
    : { notation: "compact", minimumSignificantDigits: 3, maximumSignificantDigits: 3 },
);

/** $12.34, and $0.0042 rather than $0.00 */
export const formatUsd = formatter((size) => ({
  style: "currency",
  currency: "USD",
  ...(size > 0 && size < 0.1 && { minimumSignificantDigits: 2, maximumSignificantDigits: 2 }),
}));

/** Marked as a lower bound if some requests' spend is unknown. */
export const formatSpent = (usd: number | null, isPartial?: boolean): string =>
  (isPartial && usd !== null ? "≥ " : "") + formatUsd(usd);

/** Takes 0 to 100. */
export const formatPercent = formatter(
  (size) =>
    size > 0 && size < 0.1 ? { maximumSignificantDigits: 1 } : { minimumFractionDigits: 1, maximumFractionDigits: 1 },
  "%",
);

/** A chart's ticks are round, and need no padding zeros: 60K and $4. */
export const formatTokensTick = formatter(() => ({ notation: "compact", maximumSignificantDigits: 3 }));
export const formatUsdTick = (usd: number): string => formatUsd(usd).replace(/\.00$/, "");

export const formatMs = formatter((size) => ({ maximumFractionDigits: size < 10 ? 1 : 0 }), " ms");

/** 45 s, 12 min, 3 h 5 min and 4 days */
export function formatSpan(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (ms < 59_500) return `${Math.round(ms / 1000)} s`;
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  return [hours && `${hours} h`, minutes % 60 && `${minutes % 60} min`].filter(Boolean).join(" ");
}

export const percentOf = (part: number, whole: number): number | null => (whole ? (100 * part) / whole : null);

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

const clock = new Intl.DateTimeFormat("en-US", { timeStyle: "medium", hourCycle: "h23" });
const minute = new Intl.DateTimeFormat("en-US", { timeStyle: "short", hourCycle: "h23" });
const day = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric" });

export const formatDay = (at: number): string => day.format(at);
export const formatMinute = (at: number): string => minute.format(at);

/** The time of day, with the date unless it is today. */
export const formatTime = (at: number): string =>
  new Date(at).toDateString() === new Date().toDateString() ? clock.format(at) : `${formatDay(at)} ${formatMinute(at)}`;

/** The last folder of a path from any system. */
export const folderName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
