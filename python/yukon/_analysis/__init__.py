"""Questions about a position or a game: solve, hint, grade and review."""
