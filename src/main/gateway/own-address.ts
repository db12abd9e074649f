const LOOPBACK = /^(localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether a URL leads back to a gateway on this port. Other names for it are caught when a request comes round. */
export function isOwnAddress(url: string, port: number): boolean {
  const { hostname, port: given, protocol } = new URL(url);
  return LOOPBACK.test(hostname) && Number(given || (protocol === "https:" ? 443 : 80)) === port;
}
