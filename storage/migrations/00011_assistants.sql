-- +goose Up

INSERT INTO roles VALUES ('assistant');

-- The cohorts that each assistant helps with. Nobody of another role has a row.
CREATE TABLE assistants (
    user_id   INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    cohort_id INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
    PRIMARY KEY (user_id, cohort_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX assistants_by_cohort ON assistants (cohort_id);
