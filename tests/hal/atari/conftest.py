import pytest

from parlor_hal.atari import Atari


@pytest.fixture
def switch_on(play):
    """An Atari whose program does nothing but note `watch(atari)` in every frame, in `seen`."""

    def switch_on(watch=lambda atari: None, **flags):
        seen = []

        async def main(atari: Atari):
            while True:
                seen.append(watch(atari))
                await atari.frame()

        game = play(main, **flags)
        game.seen = seen
        return game

    return switch_on
