"""Menus, as a program declares them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Item(NamedTuple):
    """One line of a menu. Choosing it sends `command` to `PC.command`, or calls it if it is a function.

    `shortcut`, such as `Ctrl+S`, is shown beside it and works from any window. `help` is its page for F1.
    """

    text: str
    command: str | Callable[[], object]
    shortcut: str = ""
    checked: bool = False
    enabled: bool = True
    help: str = ""


class Menu(NamedTuple):
    """A title of the menu bar, or a submenu. None among the items is a separator."""

    text: str
    items: "Sequence[Item | Menu | None]"
    enabled: bool = True


def _usable(entries: Sequence[Item | Menu | None]) -> Iterator[Item]:
    for entry in entries:
        if entry and entry.enabled:
            yield from _usable(entry.items) if isinstance(entry, Menu) else [entry]


def with_shortcut(menus: Sequence[Menu], chord: str) -> Item | None:
    """The item that a key such as `ctrl+s` stands for, unless it is grey."""
    return next((item for item in _usable(menus) if item.shortcut.lower() == chord), None)
