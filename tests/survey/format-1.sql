PRAGMA application_id = 1498762099;
PRAGMA user_version = 1;
CREATE TABLE settings (variant TEXT NOT NULL, auto_home TEXT NOT NULL);
CREATE TABLE budgets (
    id INTEGER PRIMARY KEY,
    time_limit REAL,
    node_limit INTEGER,
    memory_limit INTEGER,
    yukon_version TEXT NOT NULL
);
CREATE TABLE results (
    digits INTEGER NOT NULL,
    deal TEXT NOT NULL,
    verdict TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    seconds REAL NOT NULL,
    length INTEGER,
    stopped_by TEXT,
    budget INTEGER NOT NULL REFERENCES budgets,
    PRIMARY KEY (digits, deal)
) WITHOUT ROWID;
CREATE INDEX undecided ON results (digits, deal, budget) WHERE verdict = 'unknown';
INSERT INTO settings VALUES ('russian', 'off');
INSERT INTO budgets VALUES (1, NULL, 5000, 256000000, '0.1.0');
INSERT INTO results VALUES (2, '15', 'unwinnable', 40, 0.00002, NULL, NULL, 1);
INSERT INTO results VALUES (2, '16', 'winnable', 120, 0.00005, 90, NULL, 1);
INSERT INTO results VALUES (2, '17', 'unknown', 5000, 0.002, NULL, 'node_limit', 1);
