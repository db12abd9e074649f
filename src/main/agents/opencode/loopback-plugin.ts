/** OpenCode's settings cannot set a variable, but a plugin can, and it runs before the first request. */
export const LOOPBACK_PLUGIN = `// Keeps the web proxy off Pith's address. Pith removes this file when it quits.
const own = process.env.no_proxy || process.env.NO_PROXY;
for (const name of own === '*' ? [] : ['NO_PROXY', 'no_proxy'])
  process.env[name] = [process.env[name] || own, '127.0.0.1'].filter(Boolean).join(',');
export const PithLoopback = async () => ({});
`;
