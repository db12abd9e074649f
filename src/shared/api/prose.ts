export const proseEndpoints = {};
