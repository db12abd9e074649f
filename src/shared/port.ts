export const DEFAULT_PORT = 20128;
