export const count = (value: number): string => Math.round(value).toLocaleString("en-US");

export const share = (percent: number | null): string => (percent === null ? "-" : `${percent.toFixed(1)}%`);

export const money = (usd: number | null): string =>
  usd?.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: Math.abs(usd) < 1 ? 4 : 2,
  }) ?? "-";
