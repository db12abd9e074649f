export const comboEndpoints = {};
