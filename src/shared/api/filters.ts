export const filterEndpoints = {};
