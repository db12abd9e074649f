const SCHEMES = ["http:", "https:", "socks:", "socks5:"];

/** The user's web proxy, as options for undici. Loopback never goes through it. */
export const webProxyOf = (env: NodeJS.ProcessEnv) => ({
  httpProxy: proxyUrl(env, "http_proxy"),
  httpsProxy: proxyUrl(env, "https_proxy"),
  noProxy: [env.no_proxy || env.NO_PROXY, "localhost,127.0.0.1,[::1]"].filter(Boolean).join(","),
});

/** Read as curl does: lower case first, and HTTP if there is no scheme. The error leaves out the value, for its password. */
function proxyUrl(env: NodeJS.ProcessEnv, lowerCase: string): string {
  const name = env[lowerCase] ? lowerCase : lowerCase.toUpperCase();
  const given = env[name]?.trim();
  if (!given) return "";
  // With undici the proxy always resolves names, which is what the "h" asks for.
  const url = URL.parse(given.includes("://") ? given.replace(/^socks5h:/i, "socks5:") : `http://${given}`);
  if (url?.host && SCHEMES.includes(url.protocol)) return new URL("/", url).href;
  throw new Error(`${name} is not the address of an HTTP or SOCKS5 proxy. Write it as http://host:port, or unset it.`);
}
