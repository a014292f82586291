"""The names that a user can choose from."""

from yukon import _core
from yukon._base.errors import OptionError

VARIANTS = _core.variants()
AUTO_HOMES = _core.auto_homes()
DIFFICULTIES = ("easy", "medium", "hard", "expert")


def variant_name(variant: str) -> str:
    """The `variant` option, checked, in its usual spelling."""
    return _core.rules(variant).name


def variants_of(game: str) -> list[str]:
    """A game, alone and under each set of house rules that it takes."""
    takes_back = ["", "+take-back"] if _core.rules(game).home == "cards" else [""]
    return [game + any_card + back for back in takes_back for any_card in ("", "+any-card")]


def check_variant(own: str, asked: str | None) -> None:
    """Refuses a `variant` option that contradicts a position."""
    if asked is not None and variant_name(asked) != own:
        raise OptionError(f"the position is one of {own}, not of {asked}")
