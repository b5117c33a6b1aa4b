"""What the Score and Pile windows show."""

from parlor_games.win42.screens import words
from parlor_games.win42.screens.felt import BOLD
from parlor_games.win42.screens.look import Look
from parlor_games.win42.snapshot import Snapshot
from parlor_games.win42.view import View
from parlor_hal.windows import Canvas, Colour, Ink, Rect, shortened

SCORE_HEIGHT = 178

# Marks are kept by writing ALL, a stroke for each.
_STROKES = (
    (0, 20, 8, 0), (8, 0, 16, 20), (3, 13, 13, 13),
    (23, 0, 22, 20), (22, 20, 33, 20),
    (40, 0, 39, 20), (39, 20, 50, 20),
)  # fmt: skip


def pile_size(look: Look) -> tuple[int, int]:
    """The room that the Pile needs for seven tricks under two headings."""
    tiles = look.pile_tiles
    return max(162, 4 * (tiles.width + 1) + 30), 7 * (tiles.height + 2) + 2 * 19 + 6


def _teams(snapshot: Snapshot) -> tuple[tuple[str, int], tuple[str, int]]:
    return ("We", snapshot.seat % 2), ("They", 1 - snapshot.seat % 2)


def paint_score(canvas: Canvas, look: Look, snapshot: Snapshot) -> None:
    """A page of a score pad: the game above, and this hand below."""
    ink, half, view = look.colours["Score lettering"], canvas.width // 2, snapshot.view
    for y in (47, 98, 114, 130, 146, 162):
        canvas.line(0, y, canvas.width, y, Colour.AQUA)
    canvas.line(0, 18, canvas.width, 18, Colour.RED)
    canvas.line(half, 0, half, 97, Colour.RED)
    for column, (heading, team) in enumerate(_teams(snapshot)):
        middle, total = half // 2 + column * half, snapshot.score[team]
        canvas.text(middle, 1, heading, ink, "system", "centre")
        for row, name in enumerate(snapshot.names[team::2]):
            canvas.text(middle, 20 + 13 * row, shortened(name, half - 6, "sans-8"), ink, "sans-8", "centre")
        if snapshot.options.scoring == "marks":
            _paint_marks(canvas, middle - 25, 55, total, ink)
            canvas.text(middle, 82, words.counted(total, "mark"), ink, BOLD, "centre")
        else:
            canvas.text(middle, 50, str(total), ink, "system", "centre", scale=2)
            canvas.text(middle, 82, f"of {snapshot.options.goal}", ink, BOLD, "centre")
    bid = f"{view.bid} by {snapshot.names[view.bidder]}" if view and view.bidder is not None else ""
    lines = [("Bid:", bid), ("Trump:", words.trump(view) if view else "")]
    lines += [(f"{heading}:", _points(view, team) if view else "") for heading, team in _teams(snapshot)]
    for row, (label, value) in enumerate(lines):
        canvas.text(4, 100 + 16 * row, label, ink, "sans-8")
        canvas.text(44, 100 + 16 * row, shortened(value, canvas.width - 46, BOLD), ink, BOLD)
    if snapshot.replay:
        canvas.text(half, 164, "Replay: does not count", ink, "sans-8", "centre")


def _paint_marks(canvas: Canvas, x: int, y: int, marks: int, ink: Ink) -> None:
    for number, (x1, y1, x2, y2) in reversed(list(enumerate(_STROKES))):
        made = number < marks
        canvas.line(x + x1, y + y1, x + x2, y + y2, ink if made else Colour.SILVER, 3 if made else 1)


def _points(view: View, team: int) -> str:
    if view.trump is None or view.bidder is None:
        return ""
    if view.trump == "nel-o":
        return words.counted(sum(trick.winner % 2 == team for trick in view.tricks), "trick")
    target = min(view.bid, 42)
    return f"{view.points[team]} of {target if view.bidder % 2 == team else 43 - target} points"


def paint_pile(canvas: Canvas, look: Look, snapshot: Snapshot, trick_lies: bool) -> None:
    """Each team's tricks. At 84 and above the older ones lie face down."""
    view, tiles, ink = snapshot.view, look.pile_tiles, look.colours["Pile lettering"]
    tricks = view.tricks[: len(view.tricks) - trick_lies] if view else ()
    y = 3
    for heading, team in _teams(snapshot):
        taken = [trick for trick in tricks if trick.winner % 2 == team]
        canvas.text(4, y, f"{heading} took {words.counted(len(taken), 'trick')}", ink, BOLD)
        canvas.fill(Rect(4, y + 14, canvas.width - 8, 1), ink)
        y += 18
        for trick in taken:
            face_up = view is not None and trick in view.pile
            for place, (_, domino) in enumerate(trick.plays):
                picture, label = (tiles.face(domino), domino.value) if face_up else (tiles.back, "stacked")
                canvas.picture(4 + place * (tiles.width + 1), y, picture, label)
            if face_up:
                canvas.text(
                    canvas.width - 5, y + (tiles.height - 14) // 2, str(trick.points), ink, BOLD, "right"
                )
            y += tiles.height + 2
        y += 1
