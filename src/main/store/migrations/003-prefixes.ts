export default `
ALTER TABLE ledger_answers ADD COLUMN prefix TEXT;
`;
