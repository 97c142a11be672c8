CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    -- Counts the row's writes. Of two copies, the one with more is the later.
    writes INTEGER NOT NULL,
    -- JSON: the map that it belongs to.
    owner TEXT NOT NULL,
    -- JSON: the answer to its latest request that had an id.
    receipt TEXT,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE draft_records (
    draft INTEGER NOT NULL,
    number INTEGER NOT NULL,
    touch BLOB NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (draft, number)
) STRICT;

PRAGMA user_version = 1;
