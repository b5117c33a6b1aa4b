"""How a player has arranged their dominoes. It is the screen's own business, and no part of the game."""

from collections.abc import Iterable

from msgspec import Struct

from parlor_games.win42.dominoes import Domino

_Slot = Domino | None


class Rack(Struct):
    """Seven places, where a played domino leaves a gap, and which dominoes lie low end first."""

    slots: list[_Slot] = []
    flipped: set[Domino] = set()

    def hold(self, dominoes: Iterable[_Slot]) -> None:
        """Keeps those that are still held where they are. A new one takes the place of one that has gone."""
        held = [domino for domino in dominoes if domino]
        before = (self.slots + [None] * 7)[:7]
        self.slots = [d if d in held and d not in before[:slot] else None for slot, d in enumerate(before)]
        gaps = [slot for slot in range(7) if not self.slots[slot]]
        gaps.sort(key=lambda slot: before[slot] is None)
        for slot, domino in zip(gaps, [d for d in held if d not in self.slots], strict=False):
            self.slots[slot] = domino
        self.flipped &= set(held)

    def move(self, domino: Domino, slot: int) -> None:
        """Puts a domino in a place, and whatever was there in its own."""
        self.slots[self.slots.index(domino)], self.slots[slot] = self.slots[slot], domino

    def flip(self, domino: Domino) -> None:
        """Turns a domino end for end."""
        self.flipped ^= {domino}
