export default `
CREATE TABLE requests (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  timestamp INTEGER NOT NULL,
  agent TEXT NOT NULL,
  project TEXT,
  conversation TEXT NOT NULL,
  sample INTEGER NOT NULL,
  json TEXT NOT NULL
) STRICT;
CREATE INDEX requests_by_time ON requests (timestamp);
CREATE INDEX requests_by_agent ON requests (agent);
CREATE INDEX requests_by_project ON requests (project);
CREATE INDEX requests_by_conversation ON requests (conversation);
CREATE INDEX requests_of_samples ON requests (sample) WHERE sample;

CREATE TABLE request_conversations (
  id TEXT PRIMARY KEY,
  agent TEXT NOT NULL,
  project TEXT,
  last_at INTEGER NOT NULL
) STRICT;
CREATE INDEX request_conversations_by_time ON request_conversations (last_at);

CREATE TABLE request_sums (
  scope TEXT NOT NULL,
  facet TEXT NOT NULL,
  start INTEGER NOT NULL,
  agent TEXT NOT NULL,
  project TEXT NOT NULL,
  name TEXT NOT NULL,
  requests REAL NOT NULL,
  original_tokens REAL NOT NULL,
  tokens_saved REAL NOT NULL,
  saved_usd REAL NOT NULL,
  cost_usd REAL NOT NULL,
  priced REAL NOT NULL,
  estimated REAL NOT NULL,
  unpriced REAL NOT NULL,
  subscription REAL NOT NULL,
  skipped REAL NOT NULL,
  fallbacks REAL NOT NULL,
  percent REAL NOT NULL,
  duration_ms REAL NOT NULL,
  receipts REAL NOT NULL,
  prompt_tokens REAL NOT NULL,
  cache_read_tokens REAL NOT NULL,
  cache_write_tokens REAL NOT NULL,
  completion_tokens REAL NOT NULL,
  PRIMARY KEY (scope, facet, start, agent, project, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE history_views (
  request TEXT PRIMARY KEY,
  hour INTEGER NOT NULL,
  json TEXT NOT NULL
) STRICT;
CREATE INDEX history_views_by_hour ON history_views (hour);

CREATE TABLE history_texts (
  hour INTEGER NOT NULL,
  digest TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (hour, digest)
) STRICT;
`;
