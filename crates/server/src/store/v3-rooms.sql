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
