"""The launcher's one screen: four games above, and the mode and Quit below."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from parlor.catalog import GAMES, Game
from parlor.launcher.lobby import CREAM, GOLD, PICTURE_SIZE, SAGE, SHADE, WIDTH, Lobby
from parlor_hal import Click, Event, Key, Point, Push

_GAMES = list(GAMES.values())
_MODE, _QUIT = len(_GAMES), len(_GAMES) + 1
_BOXES = [(20 + 248 * place, 132, 240, 296) for place in range(len(_GAMES))]
_BOXES += [(268, 446, 340, 48), (616, 446, 140, 48)]
_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MODES = {
    False: ("Mode: today", "With hints, levels and everything else that has been added"),
    True: (
        "Mode: authentic",
        "As it was then: fullscreen, the machine's boot, a CRT, only what the manual has",
    ),
}
_HINT = (
    "Arrows or stick move. Enter or FIRE chooses. F12 or Start+Select opens the menu, also to leave a game."
)


class Choice(Struct, frozen=True):
    """`place` is the game last pointed at, and `focus` whatever is pointed at now."""

    place: int = 0
    focus: int = 0
    authentic: bool = False

    @property
    def game(self) -> Game:
        return _GAMES[self.place]

    def at(self, focus: int) -> "Choice":
        return replace(self, focus=focus, place=focus if focus < _MODE else self.place)

    def moved(self, dx: int, dy: int) -> "Choice":
        on_games = self.focus < _MODE
        if dy:
            return self.at(_MODE if on_games else self.place)
        return self.at((self.focus + dx) % len(_GAMES) if on_games else _MODE + _QUIT - self.focus)


async def choose(lobby: Lobby, last: Choice, trouble: str | None) -> Choice | None:
    """The game to start, or None to quit."""
    if trouble:
        lobby.notify(trouble)
    lobby.announce("Parlor. Left and right choose a game, and Enter starts it. Down has the mode and Quit.")
    waiting = {game.name for game in _GAMES if lobby.disk.has_saved_game(game.name)}
    choice, shown = last, None
    while True:
        if choice != shown:
            shown = choice
            _draw(lobby, choice, waiting)
            lobby.set_focus(_description(choice, waiting))
        await lobby.frame()
        if lobby.pad.step:
            choice = choice.moved(*lobby.pad.step)
        for event in lobby.events:
            choice, pressed = _handle(event, choice)
            if pressed and choice.focus == _MODE:
                choice = replace(choice, authentic=not choice.authentic)
            elif pressed:
                return None if choice.focus == _QUIT else choice


def _handle(event: Event, choice: Choice) -> tuple[Choice, bool]:
    """Where the event leaves the focus, and whether it presses what is there."""
    match event:
        case Key(name=name, down=True) if name in _ARROWS:
            return choice.moved(*_ARROWS[name]), False
        case Key(name="tab", down=True, shift=backwards):
            return choice.at((choice.focus + (-1 if backwards else 1)) % len(_BOXES)), False
        case Key(name="esc", down=True) | Push(control="back", down=True):
            return choice.at(_QUIT), False
        case Key(name="enter" | "space", down=True, repeat=False) | Push(control="fire" | "start", down=True):
            return choice, True
        case Point(x=x, y=y) | Click(x=x, y=y, button="left", down=False):
            for place, (left, top, width, height) in enumerate(_BOXES):
                if left <= x < left + width and top <= y < top + height:
                    return choice.at(place), isinstance(event, Click)
    return choice, False


def _description(choice: Choice, waiting: set[str]) -> str:
    if choice.focus == _MODE:
        return "{}, button. {}".format(*_MODES[choice.authentic])
    if choice.focus == _QUIT:
        return "Quit, button"
    game = choice.game
    facts = f"{game.title}, game. {game.about}, on the {game.computer}, by {game.author}, {game.year}."
    return facts + " A game is waiting." * (game.name in waiting)


def _draw(lobby: Lobby, choice: Choice, waiting: set[str]) -> None:
    lobby.clear()
    lobby.write(WIDTH // 2, 14, "PARLOR", GOLD, scale=4)
    for computer, places in groupby(range(len(_GAMES)), lambda place: _GAMES[place].computer):
        boxes = [_BOXES[place] for place in places]
        left, right = boxes[0][0], boxes[-1][0] + boxes[-1][2]
        lobby.write((left + right) // 2, 88, computer, SAGE, "sans-10", 2)
        lobby.fill(left, 122, right - left, 2, SAGE)
    for place, (x, y, width, height) in enumerate(_BOXES):
        lobby.fill(x, y, width, height, GOLD if place == choice.focus else SHADE)
        lobby.fill(x + 5, y + 5, width - 10, height - 10, SHADE)
    for game, (x, y, width, _) in zip(_GAMES, _BOXES, strict=False):
        middle = x + width // 2
        lobby.hang(
            middle - PICTURE_SIZE[0] // 2, y + 8, f"launcher/{game.name}.npz", f"picture of {game.title}"
        )
        lobby.write(middle, y + 182, game.title, CREAM, scale=2)
        lobby.write(middle, y + 220, game.about, CREAM)
        lobby.write(middle, y + 240, f"{game.author}, {game.year}", SAGE)
        if game.name in waiting:
            lobby.write(middle, y + 266, "A game is waiting: continue", GOLD)
    mode, meaning = _MODES[choice.authentic]
    for label, (x, y, width, _) in zip((mode, "Quit"), _BOXES[_MODE:], strict=True):
        lobby.write(x + width // 2, y + 8, label, CREAM, scale=2)
    lobby.write(WIDTH // 2, 504, meaning, CREAM)
    lobby.write(WIDTH // 2, 546, _HINT, SAGE)
