"""Bricks, for the Amiga. Move the bat with the arrows or the stick, and clear the wall in three balls."""

import numpy as np

from parlor_hal.amiga import LORES, TRANSPARENT, Amiga, Sample

PALETTE = [0x013, 0xFFF, 0x57A, 0xE33, 0xF92, 0xFD3, 0x4C5, 0x39F]
NIGHT, WHITE, STEEL, FIRST_BRICK = range(4)
BAT = np.full((4, 48), WHITE, np.uint8)
BALL = np.full((4, 4), WHITE, np.uint8)
BALL[::3, ::3] = TRANSPARENT
BLIP = Sample(
    np.array([fade * side for fade in range(90, 0, -2) for side in [1] * 8 + [-1] * 8], np.int8).tobytes()
)

Wall = set[tuple[int, int]]


def tell(amiga: Amiga, news: str) -> None:
    amiga.screen.fill(0, 0, 320, 12, STEEL)
    amiga.screen.text(160 - 4 * len(news), 2, news, WHITE)


async def rally(amiga: Amiga, wall: Wall) -> None:
    """Plays one ball, until it is missed or the wall is down."""
    screen = amiga.screen
    left, x, y = 136, 158.0, 180.0
    dx, dy = amiga.chance("serve").uniform(-1.5, 1.5), -2.0
    with screen.bob(BAT, left, 188, "bat") as bat, screen.bob(BALL, 158, 180, "ball") as ball:
        while wall and y < 200:
            await amiga.frame()
            across = amiga.pad.direction[0] or amiga.keyboard.held("right") - amiga.keyboard.held("left")
            left = max(0, min(left + 4 * across, 272))
            x, y = x + dx, y + dy
            if not 0 < x < 316:
                dx = -dx
            if y < 13:
                dy = abs(dy)
            if dy > 0 and 184 <= y < 192 and left - 4 < x < left + 48:
                dx, dy = (x - left - 22) / 9, max(-4, -dy - 0.1)  # the ends of the bat send it wide
                amiga.paula.effect(BLIP, 640)
            column, row = int(x + 2) // 32, int(y + 2 - 32) // 10
            if (column, row) in wall:
                wall.remove((column, row))
                screen.fill(32 * column, 32 + 10 * row, 32, 10, NIGHT)
                amiga.paula.effect(BLIP, 214 + 50 * row)
                tell(amiga, f"Bricks left: {len(wall)}")
                dy = -dy
            bat.move(left, 188)
            ball.move(round(x), round(y))


async def press_fire(amiga: Amiga, news: str) -> None:
    tell(amiga, f"{news} Press fire.")
    amiga.announce(f"{news} Press fire.")
    await amiga.until(lambda: amiga.any_key)


async def main(amiga: Amiga) -> None:
    amiga.screen.open(LORES, PALETTE)
    wall = {(column, row) for column in range(10) for row in range(5)}
    for column, row in wall:
        amiga.screen.fill(32 * column + 1, 33 + 10 * row, 30, 8, FIRST_BRICK + row)
    amiga.describe("table", lambda: f"Bricks left: {len(wall)}")
    for ball in 1, 2, 3:
        if wall:
            await press_fire(amiga, f"Ball {ball} of 3.")
            tell(amiga, f"Bricks left: {len(wall)}")
            await rally(amiga, wall)
    await press_fire(amiga, f"Game over, {len(wall)} left." if wall else "The wall is down!")
    await amiga.screen.fade(0, 0.5)
