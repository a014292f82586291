"""The names that a user can choose from."""

from yukon import _core

VARIANTS = ("yukon", "russian", "scorpion")
AUTO_HOMES = ("classic", "safe", "off")
DIFFICULTIES = ("easy", "medium", "hard", "expert")


def variant_name(variant: str) -> str:
    """The `variant` option, checked, in its usual spelling."""
    return _core.deal(1, variant=variant).variant
