import { gatewayUrl, readToken } from "../data-dir.ts";
import { isOwnAddress } from "../own-address.ts";
import type { Target } from "./setup.ts";

export const targetAt = (dataDir: string, port: number): Target => ({
  url: gatewayUrl(port),
  token: readToken(dataDir) ?? "",
  isOwn: (url) => isOwnAddress(url, port),
});
