-- Apart from dead_letters, whose rows are large and are never changed.
CREATE TABLE dead_letter_replays (
  letter_id {text} NOT NULL,
  replayed_us BIGINT NOT NULL
);
