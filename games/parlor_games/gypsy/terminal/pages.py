"""The pages of the caller's screen. The cards' frames never move, so a move repaints only faces and words."""

from textwrap import wrap

from parlor_games.gypsy import cards, commentary
from parlor_games.gypsy.cards import Card
from parlor_games.gypsy.language import Language
from parlor_games.gypsy.messages import Game, Menu
from parlor_games.gypsy.seat import ME, OTHER, Sight
from parlor_games.gypsy.terminal.screen import Ink, Page
from parlor_games.gypsy.text import NAME_LENGTH

NEWS_ROW, PROMPT_ROW, CHAT_ROW, KEYS_ROW = 17, 18, 20, 23

_INKS = (Ink.YELLOW, Ink.RED, Ink.GREEN, Ink.CYAN)
_PIPS = ("(O)", "\\_/", "-==@", "+-->")
_TABLE_ROW, _HAND_ROW = 3, 10
_LIFE_COLUMN, _SCORE_COLUMN = 3, 55
_TRICK_COLUMNS = {OTHER: 21, ME: 36}
_HAND_COLUMNS = (18, 28, 38)


def table_page(words: Language, sight: Sight, name: str) -> Page:
    """The Life, the trick, the hand and the score. `name` is the other player's."""
    page = Page()
    page.put(0, 1, words(Menu.TITLE).upper())
    page.put(_TABLE_ROW - 1, _LIFE_COLUMN, words(Game.LIFE, suit=words.suit(sight.trump))[:17])
    _card(page, words, _TABLE_ROW, _LIFE_COLUMN, sight.life)
    page.put(_TABLE_ROW + 5, _LIFE_COLUMN, words(Game.STOCK, count=sight.stock)[:17])
    page.put(_TABLE_ROW - 1, _SCORE_COLUMN, words(Game.POINTS))
    for who, called, ink in ((ME, words(Game.YOU)[:NAME_LENGTH], Ink.PLAIN), (OTHER, name, Ink.PERSON)):
        page.put(_TABLE_ROW - 1, _TRICK_COLUMNS[who], called, ink)
        _card(page, words, _TABLE_ROW, _TRICK_COLUMNS[who], sight.table[who])
        page.put(_TABLE_ROW + who, _SCORE_COLUMN, f"{sight.points[who]:3}")
        page.put(_TABLE_ROW + who, _SCORE_COLUMN + 4, called, ink)
    for place, (column, card) in enumerate(zip(_HAND_COLUMNS, sight.hand, strict=True), 1):
        _card(page, words, _HAND_ROW, column, card)
        page.put(_HAND_ROW + 5, column + 4, str(place))
    return page


def rules_page(words: Language) -> Page:
    """How the game is played."""
    return _reading(words, words(Menu.RULES), [words(rule) for rule in commentary.RULES])


def deal_page(words: Language, sight: Sight, name: str) -> Page:
    """A finished game's whole deal."""
    parts = commentary.deal_lines(words, sight, name)
    paragraphs = [f"{heading}: {', '.join(map(words.card, dealt))}" for heading, dealt in parts]
    return _reading(words, words(Game.THE_DEAL), paragraphs, name)


def put_naming(page: Page, row: int, text: str, name: str) -> int:
    """Writes a line in which a person's name may stand, and gives the column after it."""
    end = page.put(row, 1, text)
    if name and name in text:
        page.put(row, 1 + text.index(name), name, Ink.PERSON)
    return end


def _reading(words: Language, title: str, paragraphs: list[str], name: str = "") -> Page:
    page = Page()
    page.put(0, 1, title.upper(), Ink.YELLOW)
    lines = [line for paragraph in paragraphs for line in ("", *wrap(paragraph, 77))]
    for row, line in enumerate(lines[: KEYS_ROW - 1], 1):
        put_naming(page, row, line, name)
    page.cursor = (KEYS_ROW, page.put(KEYS_ROW, 1, words(Menu.ANY_KEY)))
    return page


def _card(page: Page, words: Language, row: int, column: int, card: Card | None) -> None:
    for down, line in enumerate(("┌───────┐", *["│       │"] * 3, "└───────┘")):
        page.put(row + down, column, line)
    page.patches += [(row + down, column + 1, column + 8) for down in (1, 3)]
    if card is not None:
        suit = cards.suit(card)
        page.put(row + 1, column + 1, f"{cards.number(card):<3}{_PIPS[suit]}", _INKS[suit])
        page.put(row + 3, column + 1, words.suit(suit)[:7], _INKS[suit])
