"""Switching on: the memory count, a DOS prompt, WIN, and a splash of our own."""

from typing import TYPE_CHECKING

from parlor_hal.events import Click, Key, Push
from parlor_hal.font import load_font
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import BLACK, NAVY, SILVER, WHITE, Colour
from parlor_hal.windows.geometry import Rect, centred
from parlor_hal.windows.window import Window

if TYPE_CHECKING:
    from parlor_hal.windows.pc import PC


async def boot(pc: "PC") -> None:
    """Any key, click or button skips it."""
    window = pc.open_window("Starting", pc.size, frame="none", background=BLACK)
    window.on_action, window._on_close = lambda action: True, lambda: None
    try:
        await pc.race(_start(pc, window), _interrupted(pc))
    finally:
        window.close()


async def _interrupted(pc: "PC") -> None:
    await pc.until(lambda: any(isinstance(event, Key | Click | Push) and event.down for event in pc.events))


async def _start(pc: "PC", window: Window) -> None:
    async def show(text: str, seconds: float) -> None:
        window.paint = lambda canvas: _paint_text_mode(canvas, text)
        await pc.sleep(seconds)

    for memory in range(512, 4097, 512):
        await show(screen := f"Parlor 386 BIOS\n\n{memory:04} KB OK\n", 0.07)
    pc.beep()
    await show(screen := screen + "\nStarting DOS...\n\n", 0.6)
    for typed, seconds in (("", 0.5), ("W", 0.15), ("WI", 0.15), ("WIN", 0.4)):
        await show(f"{screen}C:\\>{typed}_", seconds)
    window.paint = _paint_splash
    await pc.sleep(1.6)


def _paint_text_mode(canvas: Canvas, text: str) -> None:
    """The 8x8 font with its rows doubled, as a VGA card showed the text of older ones."""
    for row, line in enumerate(text.split("\n")):
        ink = load_font("atascii").render(line).repeat(2, axis=0)
        canvas._stamp(0, 16 * row, ink, int(SILVER))
        canvas.label(Rect(0, 16 * row, ink.shape[1], 16), line)


def _paint_splash(canvas: Canvas) -> None:
    card = canvas.part(centred(340, 330, canvas.rect))
    for band in range(0, card.height, 6):
        card.fill(Rect(0, band, card.width, 6), (0, 200 - band * 200 // card.height, 255 - band // 3))
    card.rectangle(card.rect, outline=WHITE)
    for step, colour in enumerate((Colour.RED, Colour.YELLOW, Colour.GREEN)):
        pane = Rect(84 + 30 * step, 34 + 24 * step, 112, 88)
        card.fill(pane.moved(5, 5), NAVY)
        card.rectangle(pane, WHITE, BLACK)
        card.rectangle(pane._replace(height=16), colour, BLACK)
        card.rectangle(pane._replace(width=16, height=16), SILVER, BLACK)
    for shadow, ink in ((3, BLACK), (0, WHITE)):
        card.text(170 + shadow, 196 + shadow, "Parlor", ink, align="centre", scale=4)
    card.text(170, 268, "Version 3.1", WHITE, align="centre", scale=2)
