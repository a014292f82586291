"""Lists of moves."""

import re


def read_moves(text: str) -> list[tuple[int, str]]:
    """Each move of a move file with its line number, in the form that `Position.play` takes."""
    lines = enumerate(text.splitlines(), 1)
    words = ((number, re.split(r"[\s,;]+", line.partition("#")[0])) for number, line in lines)
    return [(number, word) for number, line in words for word in line if word]
