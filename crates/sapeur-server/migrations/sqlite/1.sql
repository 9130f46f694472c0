PRAGMA application_id = 0x53415052; -- "SAPR"

-- A game's log is its chunks in order of `start`, then its appends in the journal.
CREATE TABLE chunks (
    game       BLOB    NOT NULL,
    start      INTEGER NOT NULL,
    written_ms INTEGER NOT NULL,
    data       BLOB    NOT NULL
) STRICT;
CREATE UNIQUE INDEX chunks_by_game ON chunks (game, start);

-- One row a commit, holding all its appends.
CREATE TABLE journal (
    written_ms INTEGER NOT NULL,
    appends    BLOB    NOT NULL
) STRICT;
