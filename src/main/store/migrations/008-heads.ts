/** What advice rests on: the names and sizes of each head's parts, what sending it cost, and which tools were called. */
export default `
CREATE TABLE heads (
  id TEXT PRIMARY KEY,
  parts TEXT NOT NULL
) STRICT;

CREATE TABLE head_uses (
  day INTEGER NOT NULL,
  agent TEXT NOT NULL,
  session TEXT NOT NULL,
  kind TEXT NOT NULL,
  model TEXT NOT NULL,
  project TEXT NOT NULL,
  head TEXT NOT NULL,
  last_at INTEGER NOT NULL,
  lifetime TEXT,
  requests INTEGER NOT NULL,
  subscription INTEGER NOT NULL,
  tokens REAL NOT NULL,
  tool_usd REAL NOT NULL,
  text_usd REAL NOT NULL,
  pauses INTEGER NOT NULL,
  five_usd REAL NOT NULL,
  hour_usd REAL NOT NULL,
  five_tokens REAL NOT NULL,
  hour_tokens REAL NOT NULL,
  PRIMARY KEY (day, agent, session, kind, model, project, head)
) STRICT, WITHOUT ROWID;
CREATE INDEX head_uses_by_head ON head_uses (head);

CREATE TABLE called_tools (
  agent TEXT NOT NULL,
  name TEXT NOT NULL,
  day INTEGER NOT NULL,
  PRIMARY KEY (agent, name)
) STRICT, WITHOUT ROWID;
`;
