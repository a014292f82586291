"""A fast, exact engine and solver for Yukon solitaire and its relatives.

>>> import yukon
>>> yukon.solve(yukon.deal(13)).verdict
<Verdict.WINNABLE: 'winnable'>
"""

import sys as _sys

from yukon._analysis.result import SolveResult
from yukon._analysis.solve import solve
from yukon._analysis.solve_many import solve_many
from yukon._base.errors import (
    BoardError,
    CardError,
    DealError,
    FileError,
    IllegalMoveError,
    MoveError,
    OptionError,
    ProofError,
    YukonError,
)
from yukon._base.verdict import Verdict
from yukon._core import VERSION as _VERSION
from yukon._core import Card, Move, Position, Step, View, deal, rules, variants

__version__ = _VERSION

__all__ = [
    "Advice",
    "BoardError",
    "Card",
    "CardError",
    "DealError",
    "Decision",
    "Difficulty",
    "Evaluation",
    "FileError",
    "Game",
    "Grade",
    "IllegalMoveError",
    "Move",
    "MoveError",
    "OptionError",
    "Position",
    "Proof",
    "ProofError",
    "Review",
    "SolveResult",
    "Step",
    "Verdict",
    "View",
    "YukonError",
    "deal",
    "evaluate",
    "formats",
    "grade",
    "hint",
    "library",
    "load",
    "reference",
    "review",
    "rules",
    "solve",
    "solve_many",
    "survey",
    "variants",
]

# Names that load on first use, to keep `import yukon` quick: each with its module.
_LAZY: dict[str, str] = {
    "Advice": "_analysis.hint",
    "Decision": "_analysis.judging",
    "Difficulty": "_analysis.grade",
    "Evaluation": "_analysis.evaluate",
    "Game": "_game",
    "Grade": "_analysis.grade",
    "Proof": "_analysis.proof",
    "Review": "_analysis.review",
    "evaluate": "_analysis.evaluate",
    "formats": "formats",
    "grade": "_analysis.grade",
    "hint": "_analysis.hint",
    "library": "library",
    "load": "formats",
    "reference": "reference",
    "review": "_analysis.review",
    "survey": "survey",
}

# Pickles of the first release look for public names in these modules.
for _gone in ("_grade", "_hint", "_result", "_solve", "_solve_many", "_verdict"):
    _sys.modules[f"yukon.{_gone}"] = _sys.modules[__name__]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from yukon import formats, library, reference, survey
    from yukon._analysis.evaluate import Evaluation, evaluate
    from yukon._analysis.grade import Difficulty, Grade, grade
    from yukon._analysis.hint import Advice, hint
    from yukon._analysis.judging import Decision
    from yukon._analysis.proof import Proof
    from yukon._analysis.review import Review, review
    from yukon._game import Game
    from yukon.formats import load
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'yukon' has no attribute {name!r}")
        from importlib import import_module

        module = import_module(f"yukon.{_LAZY[name]}")
        globals()[name] = module if _LAZY[name] == name else getattr(module, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])
