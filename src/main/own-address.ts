import { invalidFields } from "../shared/api/errors.ts";

const LOOPBACK = /^(localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether a URL leads back to a gateway on this port. Other names for it are caught when a request comes round. */
export function isOwnAddress(url: string, port: number): boolean {
  const { hostname, port: given, protocol } = new URL(url);
  return LOOPBACK.test(hostname) && Number(given || (protocol === "https:" ? 443 : 80)) === port;
}

/** Throws a 400 that names each field whose URL leads to a gateway on one of these ports. */
export function refuseOwnAddresses(urls: [field: string, url: string][], ports: number[]): void {
  const loops = urls.filter(([, url]) => ports.some((port) => isOwnAddress(url, port)));
  if (loops.length) throw invalidFields(loops.map(([field]) => ({ field, message: "is Pith's own address" })));
}
