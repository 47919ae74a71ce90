-- The key that signs tickets. It lives here so that restarts and backups keep tickets good.
CREATE TABLE ticket_key (key BLOB NOT NULL) STRICT;

-- No id is ever reused, so a host's command can't hit the wrong player.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash BLOB NOT NULL UNIQUE,
    name TEXT, -- NULL once a banned player has deleted their data
    banned INTEGER NOT NULL DEFAULT FALSE
) STRICT;

-- Every run that has improved a row, numbered in order of arrival.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ruleset INTEGER NOT NULL,
    day INTEGER, -- NULL unless it was on a daily course
    score INTEGER NOT NULL,
    code TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_player ON runs (player);

-- Hashes of daily runs' flaps, to find the original of a copy.
CREATE TABLE marks (
    board INTEGER NOT NULL,
    mark INTEGER NOT NULL,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    PRIMARY KEY (board, mark, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_by_run ON marks (run);

-- The rows of the boards, best first. ranks.rs explains `board`, `place` and the tallies.
CREATE TABLE entries (
    board INTEGER NOT NULL,
    place INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    run INTEGER NOT NULL,
    PRIMARY KEY (board, place)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entries_by_player ON entries (player, board);

-- How many of a board's entries have `place >> shift = bucket`.
CREATE TABLE tallies (
    board INTEGER NOT NULL,
    shift INTEGER NOT NULL,
    bucket INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO tallies
    VALUES (NEW.board, 9, NEW.place >> 9, 1), (NEW.board, 18, NEW.place >> 18, 1),
           (NEW.board, 40, NEW.place >> 40, 1), (NEW.board, 47, NEW.place >> 47, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    UPDATE tallies SET count = count - 1 WHERE (board, shift, bucket) = (OLD.board, 9, OLD.place >> 9);
    UPDATE tallies SET count = count - 1 WHERE (board, shift, bucket) = (OLD.board, 18, OLD.place >> 18);
    UPDATE tallies SET count = count - 1 WHERE (board, shift, bucket) = (OLD.board, 40, OLD.place >> 40);
    UPDATE tallies SET count = count - 1 WHERE (board, shift, bucket) = (OLD.board, 47, OLD.place >> 47);
END;
