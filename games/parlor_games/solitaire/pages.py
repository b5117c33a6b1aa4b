"""The screens that are not the table: instructions, shuffling, the extras and the celebration."""

from collections.abc import Sequence
from itertools import count

import parlor_roms
from parlor_games.cards import name
from parlor_games.solitaire import rules, screen, words
from parlor_games.solitaire.choices import choose
from parlor_games.solitaire.cursor import Button
from parlor_games.solitaire.record import GOAL, Account
from parlor_hal.atari import Atari, Row

_GOLD, _BLUE = 0x2C, 0x92
_INKS = (4, 8), (2, 12), (12, 10), (9, 10)  # hue and luminance: red, yellow, green and blue
_FANFARE = (121, 96, 81, 60, 60, 81, 60, 60, 47, 53, 60, 53, 47, 40, 40, 29, 29, 29)
_EXTRAS = Button("select", "SELECT=PRACTICE", 25, 22)


async def instructions(atari: Atari) -> str:
    """The two pages. Returns `select` if the player asked for the extras, else `fire`."""
    for page, prompt in enumerate(("PRESS FIRE TO CONTINUE", "PRESS FIRE TO START"), 1):
        _heading(atari, "S O L I T A I R E", "AFTER MARK REID'S GAME OF 1981")
        text = parlor_roms.text(f"solitaire/page-{page}.txt")
        for row, line in enumerate(text.splitlines(), 3):
            atari.print_at(2, row, line)
        atari.print_at(2, 22, prompt, inverse=True)
        if not atari.authentic:
            atari.print_at(_EXTRAS.column, _EXTRAS.row, _EXTRAS.words)
        atari.announce(words.spoken(text) if page == 1 else parlor_roms.text("solitaire/page-2-aloud.txt"))
        atari.set_focus(f"{prompt.lower()}. Enter is fire" + ", and F3 is practice" * (not atari.authentic))
        if await atari.until(lambda: _page_key(atari)) == "select":
            return "select"
    return "fire"


def _page_key(atari: Atari) -> str | None:
    clicked = atari.pen_pressed and atari.pen and _EXTRAS.cells.holds(*atari.pen)
    if (atari.console == "select" or clicked) and not atari.authentic:
        return "select"
    return "fire" if atari.trigger else None


async def shuffling(atari: Atari) -> None:
    """Riffles the pack, for as long as BASIC took if the player wants things as they were."""
    atari.graphics(2)
    atari.set_focus("Shuffling")
    if atari.authentic:
        await atari.within(5, _riffle(atari))
    else:
        await atari.within(1.2, atari.race(_riffle(atari), touch(atari)))


async def _riffle(atari: Atari) -> None:
    for step in count():
        _rainbow(atari, 5, "SHUFFLING", step)
        await atari.play(range(12, 0, -3), 0.03, distortion=8, volume=3)
        await atari.sleep(0.22)


async def touch(atari: Atari) -> None:
    """Waits for any key, button or direction."""
    await atari.until(lambda: atari.touched)


async def extras(atari: Atari, account: Account, items: Sequence[tuple[str, str]], first: str) -> str:
    """Offers commands, each with its words, above the best times. Returns the chosen one."""
    _heading(atari, "E X T R A S", "PRACTICE IS FREE, AND PAYS NOTHING")
    times = _best_times(atari, account, 14)
    atari.announce(words.spoken(f"Extras. Practice is free. Best times to ${GOAL}: {'; '.join(times)}."))
    atari.print_at(2, 22, "CHOOSE WITH THE STICK, THEN FIRE")
    buttons = [Button(command, f" {line:34} ", 2, row) for row, (command, line) in enumerate(items, 4)]
    return await choose(atari, buttons, first)


async def whole_deal(atari: Atari, number: int) -> None:
    """Shows every card of a deal as it was dealt, until FIRE."""
    table = rules.deal(number)
    columns = [under + run for under, run in zip(table.hidden, table.view.runs, strict=True)]
    _heading(atari, f"DEAL {number}", "")
    atari.print_at(2, 3, "THE COLUMNS, FACE-UP CARD LAST")
    for across, column in enumerate(columns):
        for row, card in enumerate(column, 5):
            screen.draw_card(atari, 2 + 5 * across, row, card)
    atari.print_at(2, 14, "THE DECK, FROM LEFT TO RIGHT")
    for place, card in enumerate(table.deck):
        screen.draw_card(atari, 2 + 4 * (place % 9), 16 + 2 * (place // 9), card)
    atari.print_at(2, 22, "PRESS FIRE TO CONTINUE", inverse=True)
    piles = {f"Column {place}": column for place, column in enumerate(columns, 1)} | {"Deck": table.deck}
    atari.announce(". ".join(f"{title}: {', '.join(map(name, pile))}" for title, pile in piles.items()))
    atari.set_focus("press fire to continue")
    await _fire(atari)


async def celebration(atari: Atari, account: Account) -> None:
    """For reaching the goal. FIRE ends it."""
    atari.display_list([Row(2, gap=16), Row(2, gap=8), Row(0, gap=16, colors={1: 0x0C, 2: 0x00}), *[0] * 12])
    atari.set_color(4, 0, 0)
    news = f"{words.dollars(account.money)} IN {words.clock(account.seconds)}, AFTER {account.deals} DEALS"
    atari.print_at(0, 2, news.center(40)[:40])
    _best_times(atari, account, 5)
    atari.print_at(9, 14, "PRESS FIRE TO CONTINUE", inverse=True)
    atari.announce(words.spoken(f"Congratulations! {news}"))
    atari.set_focus("press fire to continue")
    await atari.race(_rejoice(atari), _fire(atari))


async def _fire(atari: Atari) -> None:
    await atari.until(lambda: atari.trigger or atari.pad.pressed("back"))


async def _rejoice(atari: Atari) -> None:
    async def sparkle() -> None:
        for step in count():
            _rainbow(atari, 0, "CONGRATULATIONS!", step)
            _rainbow(atari, 1, f"YOU WON ${GOAL}", step)
            await atari.sleep(0.35)

    bass = [min(2 * pitch + 1, 255) for pitch in _FANFARE[::3]]
    await atari.together(sparkle(), atari.play(_FANFARE, 0.13), atari.play(bass, 0.39, voice=1, volume=5))


def _rainbow(atari: Atari, row: int, text: str, step: int) -> None:
    for register, ink in enumerate(_INKS):
        atari.set_color(register, *ink)
    for place, letter in enumerate(text):
        atari.print_at((20 - len(text)) // 2 + place, row, letter, ink=(place - step * atari.flashing) % 4)


def _heading(atari: Atari, title: str, line: str) -> None:
    atari.display_list([Row(2, colors={0: _GOLD}), Row(colors={1: 0x0A}), Row(colors={1: 0x0C}), *[0] * 20])
    for register in 2, 4:
        atari.set_color(register, *divmod(_BLUE, 16))
    atari.print_at((21 - len(title)) // 2, 0, title)
    atari.print_at((41 - len(line)) // 2, 1, line)


def _best_times(atari: Atari, account: Account, row: int) -> list[str]:
    atari.print_at(3, row, f"BEST TIMES TO ${GOAL}")
    atari.print_at(3, row + 1, "─" * 34)
    lines = [
        f"{place}. {words.clock(best.seconds):>7} {best.deals:4} DEALS  {best.day}"
        for place, best in enumerate(account.best[:5], 1)
    ] or ["NONE YET"]
    for below, line in enumerate(lines, row + 2):
        atari.print_at(3, below, line[:37])
    return lines
