/** Every saved copy of the settings holds the old default, which is no choice of the user's. */
export default `
UPDATE documents SET json = json_remove(json, '$.cacheAware') WHERE collection = 'settings' AND id = 'compression'
`;
