const KEPT = `requests original_tokens tokens_saved saved_usd cost_usd priced estimated unpriced subscription skipped
  fallbacks percent duration_ms receipts prompt_tokens cache_read_tokens cache_write_tokens completion_tokens`.split(
  /\s+/,
);
const ADDED = ["spent_usd", "baseline_usd", "spends", "billed_tokens", "guessed"];

/** Sums gain the spend, and a row under `*` for all agents or projects. Records are listed by time. */
export default `
ALTER TABLE request_sums RENAME TO old_sums;
INSERT INTO old_sums
  SELECT scope, 'agent', start, agent, project, agent, ${KEPT} FROM old_sums WHERE facet = 'total'
  UNION ALL SELECT scope, 'project', start, agent, project, project, ${KEPT} FROM old_sums WHERE facet = 'total';

CREATE TABLE request_origins (
  agent TEXT NOT NULL,
  project TEXT NOT NULL,
  last_at INTEGER NOT NULL,
  PRIMARY KEY (agent, project)
) STRICT, WITHOUT ROWID;
INSERT INTO request_origins SELECT agent, project, max(start) FROM old_sums WHERE facet = 'total' GROUP BY 1, 2;

CREATE TABLE request_sums (
  scope TEXT NOT NULL,
  facet TEXT NOT NULL,
  agent TEXT NOT NULL,
  project TEXT NOT NULL,
  start INTEGER NOT NULL,
  name TEXT NOT NULL,
  ${[...KEPT, ...ADDED].map((column) => `${column} REAL NOT NULL DEFAULT 0`)},
  PRIMARY KEY (scope, facet, agent, project, start, name)
) STRICT, WITHOUT ROWID;
WITH masks (all_agents, all_projects) AS (VALUES (0, 0), (0, 1), (1, 0), (1, 1))
INSERT INTO request_sums (scope, facet, agent, project, start, name, ${KEPT})
  SELECT scope, facet, iif(all_agents, '*', agent), iif(all_projects, '*', project), start, name,
    ${KEPT.map((column) => `total(${column})`)}
  FROM old_sums, masks WHERE scope IN ('hours', 'days') OR NOT (all_agents OR all_projects)
  GROUP BY 1, 2, 3, 4, 5, 6;
DROP TABLE old_sums;

DROP INDEX requests_by_agent;
DROP INDEX requests_by_project;
DROP INDEX requests_by_conversation;
CREATE INDEX requests_by_agent ON requests (agent, timestamp);
CREATE INDEX requests_by_project ON requests (project, timestamp);
CREATE INDEX requests_by_origin ON requests (project, agent, timestamp);
CREATE INDEX requests_by_conversation ON requests (conversation, timestamp);
CREATE INDEX request_conversations_by_agent ON request_conversations (agent, last_at);
CREATE INDEX request_conversations_by_project ON request_conversations (project, last_at);
CREATE INDEX request_conversations_by_origin ON request_conversations (project, agent, last_at);
`;
