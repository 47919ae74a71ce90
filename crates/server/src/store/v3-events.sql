-- Finds the runs that began within an event's hours.
CREATE INDEX runs_by_time ON runs (began);
