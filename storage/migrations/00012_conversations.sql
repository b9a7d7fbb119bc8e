-- +goose Up

-- A conversation is the rows of one learner and one exercise. Its state follows from them, and is not stored.
CREATE TABLE messages (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      INTEGER NOT NULL REFERENCES users ON DELETE CASCADE, -- the learner
    exercise     TEXT NOT NULL,
    kind         TEXT NOT NULL,
    author_id    INTEGER REFERENCES users ON DELETE SET NULL,
    from_learner INTEGER NOT NULL,
    attempt_id   INTEGER REFERENCES attempts ON DELETE CASCADE,
    line         INTEGER NOT NULL, -- 0 for the whole attempt
    created_at   INTEGER NOT NULL,
    form         TEXT NOT NULL, -- names the form that sent it, so that a retry makes no second message
    quote        TEXT NOT NULL,
    body         TEXT NOT NULL,
    html         TEXT NOT NULL
) STRICT;
-- It holds all that the inbox sorts by, which therefore never visits the large rows.
CREATE INDEX messages_by_conversation ON messages (user_id, exercise, id, kind, from_learner, created_at);
CREATE INDEX messages_by_author ON messages (author_id, form);
CREATE INDEX messages_by_attempt ON messages (attempt_id);

CREATE TABLE unread_messages (
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE, -- the reader
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (user_id, message_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX unread_by_message ON unread_messages (message_id);

ALTER TABLE users ADD COLUMN message_mail INTEGER NOT NULL DEFAULT 1;
