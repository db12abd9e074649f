export const agentEndpoints = {};
