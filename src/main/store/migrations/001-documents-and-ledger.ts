export default `
CREATE TABLE documents (
  collection TEXT NOT NULL,
  id TEXT NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (collection, id)
) STRICT;

CREATE TABLE ledger_conversations (
  id TEXT PRIMARY KEY,
  used_at INTEGER NOT NULL,
  bytes INTEGER NOT NULL
) STRICT;

CREATE TABLE ledger_entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation TEXT NOT NULL REFERENCES ledger_conversations ON DELETE CASCADE,
  parent INTEGER,
  head TEXT NOT NULL,
  length INTEGER NOT NULL,
  sent_at INTEGER NOT NULL,
  sealed BLOB NOT NULL
) STRICT;
CREATE INDEX ledger_entries_by_head ON ledger_entries (head);
CREATE INDEX ledger_entries_by_conversation ON ledger_entries (conversation);

CREATE TABLE ledger_answers (
  entry INTEGER PRIMARY KEY REFERENCES ledger_entries ON DELETE CASCADE,
  fingerprint TEXT,
  prompt_tokens INTEGER,
  cached_tokens INTEGER
) STRICT;
`;
