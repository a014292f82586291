"""A fast, exact engine and solver for Yukon solitaire and its relatives.

>>> import yukon
>>> yukon.solve(yukon.deal(13)).verdict
<Verdict.WINNABLE: 'winnable'>
"""

# `X as X` tells a type checker that X is public.
# isort: off
import sys as _sys

from yukon._analysis.result import SolveResult as SolveResult
from yukon._analysis.solve import solve as solve
from yukon._analysis.solve_many import solve_many as solve_many
from yukon._base.additions import add_to_native_classes as _add_to_native_classes
from yukon._base.errors import (
    BoardError as BoardError,
    CardError as CardError,
    DealError as DealError,
    FileError as FileError,
    IllegalMoveError as IllegalMoveError,
    MoveError as MoveError,
    OptionError as OptionError,
    ProofError as ProofError,
    YukonError as YukonError,
)
from yukon._base.lazy import on_first_use as _on_first_use
from yukon._base.verdict import Verdict as Verdict
from yukon._core import (
    VERSION as _VERSION,
    Card as Card,
    Move as Move,
    Position as Position,
    Rules as Rules,
    Step as Step,
    View as View,
    deal as deal,
    rules as rules,
    variants as variants,
)

__version__ = _VERSION
_add_to_native_classes()

# Pickles of the first release look for public names in these modules.
for _gone in ("_grade", "_hint", "_result", "_solve", "_solve_many", "_verdict"):
    _sys.modules[f"yukon.{_gone}"] = _sys.modules[__name__]

# The other names load on first use, to keep `import yukon` quick. A type checker runs nothing, so
# it is told of them apart. A test holds the two lists alike.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from yukon import (
        formats as formats,
        library as library,
        reference as reference,
        survey as survey,
    )
    from yukon._analysis.evaluate import Evaluation as Evaluation, evaluate as evaluate
    from yukon._analysis.grade import Difficulty as Difficulty, Grade as Grade, grade as grade
    from yukon._analysis.hint import Advice as Advice, hint as hint
    from yukon._analysis.judging import Decision as Decision
    from yukon._analysis.proof import Proof as Proof
    from yukon._analysis.review import Review as Review, review as review
    from yukon._game import Game as Game
    from yukon.formats import load as load
else:
    _LAZY = {
        "yukon": ("formats", "library", "reference", "survey"),
        "yukon._analysis.evaluate": ("Evaluation", "evaluate"),
        "yukon._analysis.grade": ("Difficulty", "Grade", "grade"),
        "yukon._analysis.hint": ("Advice", "hint"),
        "yukon._analysis.judging": ("Decision",),
        "yukon._analysis.proof": ("Proof",),
        "yukon._analysis.review": ("Review", "review"),
        "yukon._game": ("Game",),
        "yukon.formats": ("load",),
    }
    _HOMES = {name: module for module, names in _LAZY.items() for name in names}
    __all__ = sorted({name for name in (*globals(), *_HOMES) if name[0] != "_"} - {"TYPE_CHECKING"})
    __getattr__, __dir__ = _on_first_use(__name__, _HOMES)
