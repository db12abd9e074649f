export const conversationEndpoints = {};
