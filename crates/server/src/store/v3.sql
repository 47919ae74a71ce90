-- What a host has done in the last week, until it can no longer be undone.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE, -- NULL unless it was done to one
    subject TEXT NOT NULL, -- for the host to know it by
    undo TEXT NOT NULL, -- JSON
    is_undone INTEGER NOT NULL DEFAULT FALSE
) STRICT;

-- The names that a host has taken from a player, whose browser may still send them.
CREATE TABLE replaced_names (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

-- From here on every run is stored, so that an event's board can be made for any hours.
-- The latest that it can have begun, by its arrival. NULL for a run from an earlier format.
ALTER TABLE runs ADD COLUMN began_by INTEGER;
-- The id of the kiosk that sent it, if the host had opened that.
ALTER TABLE runs ADD COLUMN kiosk INTEGER;
-- Whether it improved no daily or all-time row, so that only an event can need it.
ALTER TABLE runs ADD COLUMN is_spare INTEGER NOT NULL DEFAULT FALSE;
-- A removed run is deleted once its removal can no longer be undone.
ALTER TABLE runs ADD COLUMN removed_by INTEGER REFERENCES changes ON DELETE CASCADE;
DROP INDEX runs_by_player;
CREATE INDEX runs_by_player ON runs (player, ruleset, score);
CREATE INDEX runs_by_time ON runs (began);
CREATE INDEX runs_by_removal ON runs (removed_by) WHERE removed_by IS NOT NULL;

-- Of the runs that began before this time, some may not be stored.
ALTER TABLE settings ADD COLUMN all_runs_since INTEGER NOT NULL DEFAULT 0;

ALTER TABLE events ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT FALSE;

-- NULL while it is open. Once it is closed, the id of the last run that counts as its own.
ALTER TABLE kiosks ADD COLUMN last_run INTEGER;

-- Format 2 didn't note which kiosk sent a run, so a closed one stands for all of an event's.
INSERT INTO kiosks (id, event, key_hash, last_run)
SELECT -event, event, randomblob(32), max(run) FROM event_runs WHERE by_kiosk GROUP BY event;
UPDATE runs SET kiosk = -event FROM event_runs WHERE run = runs.id AND by_kiosk;
DROP TABLE event_runs;

-- Rooms with a host, while they are open and for a week after.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY, -- random, so that a room has one before it is stored
    host_key BLOB NOT NULL, -- a hash
    code TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    ended INTEGER, -- NULL while it is open
    state TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX rooms_by_host ON rooms (host_key, ended);
