-- +goose Up
-- Plain names. A post's tries are its attempts, so a sign-in at a network is not.
ALTER TABLE attempts RENAME TO network_sign_ins;
DROP INDEX attempts_by_expiry;
CREATE INDEX network_sign_ins_by_expiry ON network_sign_ins (expires_at);

ALTER TABLE upkeep RENAME TO token_checks;
DROP INDEX upkeep_due;
CREATE INDEX token_checks_due ON token_checks (due_at);

ALTER TABLE webhooks RENAME COLUMN strikes TO failed_first_tries;
