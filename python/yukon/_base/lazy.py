"""Names of a package that load on first use.

A package needs this if other packages import its modules. Python locks a module before it loads
the module's package. So a package that loaded its modules at once could deadlock with a thread
that asks for one of them.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def on_first_use(
    package: str, homes: dict[str, str]
) -> "tuple[Callable[[str], object], Callable[[], list[str]]]":
    """The `__getattr__` and `__dir__` of `package`. `homes` has the module of each name."""
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        from importlib import import_module

        if homes[name] == package:
            return import_module(f"{package}.{name}")
        return names.setdefault(name, getattr(import_module(homes[name]), name))

    def listed() -> list[str]:
        return sorted({*names["__all__"], *(name for name in names if name.startswith("__"))})

    return find, listed
