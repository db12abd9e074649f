const SUMS = "requests, tokens_saved, saved_usd, priced, unpriced, estimated";

/** Each earlier conversation becomes a session. */
export default `
CREATE TABLE request_sessions (
  id TEXT PRIMARY KEY,
  agent TEXT NOT NULL,
  project TEXT,
  last_at INTEGER NOT NULL,
  spent_usd REAL NOT NULL,
  main TEXT
) STRICT;
CREATE INDEX request_sessions_by_time ON request_sessions (last_at, id);
CREATE INDEX request_sessions_by_cost ON request_sessions (spent_usd, last_at, id);
INSERT INTO request_sessions SELECT id, agent, project, last_at, 0, id FROM request_conversations;

INSERT INTO request_sums (scope, facet, agent, project, start, name, ${SUMS})
  SELECT 'session ' || substr(scope, 14), 'part', agent, project, start, 'main ' || substr(scope, 14), ${SUMS}
  FROM request_sums WHERE scope GLOB 'conversation *' AND facet = 'total';
`;
