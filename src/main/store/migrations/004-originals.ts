export default `
ALTER TABLE ledger_answers ADD COLUMN completion_tokens INTEGER;
ALTER TABLE ledger_answers ADD COLUMN thinking TEXT;

CREATE TABLE ledger_originals (
  name TEXT NOT NULL,
  conversation TEXT NOT NULL REFERENCES ledger_conversations ON DELETE CASCADE,
  sealed BLOB NOT NULL,
  PRIMARY KEY (name, conversation)
) STRICT;
CREATE INDEX ledger_originals_by_conversation ON ledger_originals (conversation);
`;
