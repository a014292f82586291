"""A sitting, whatever shows it: its games, saves, statistics, clock and lessons."""
