export const count = (value: number): string => Math.round(value).toLocaleString("en-US");

export const share = (percent: number | null): string =>
  percent === null ? "-" : `${percent.toFixed(1).replace(/^-(?=0\.0$)/, "")}%`;

/** In cents, so that a column lines up, unless that would show nothing. */
export const money = (usd: number | null): string =>
  usd?.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: Math.abs(usd) < 0.01 ? 4 : 2,
  }) ?? "-";
