"""The cut and the deal, as they are shown. Both were settled and saved beforehand."""

from msgspec.structs import replace

from parlor_games.cards import PACK, Card, name, rank
from parlor_games.gin.record import COMPUTER, PLAYER, Game
from parlor_games.gin.scene import Scene
from parlor_games.gin.table import Table

_DEAL_SECONDS = 0.07


async def show_cut(table: Table, game: Game) -> None:
    """Each player cuts a card, until one is higher."""
    for mine, theirs in game.cuts:
        table.show(Scene(stock=len(PACK)))
        table.say("Cutting for the deal", "The high card deals.")
        await table.pause(0.4)
        await _cut(table, mine, PLAYER, Scene(hand=(mine,), stock=len(PACK) - 1))
        await _cut(table, theirs, COMPUTER, Scene(hand=(mine,), shown=((theirs,),), stock=len(PACK) - 2))
        outcome = "A tie, so you both cut again." if rank(mine) == rank(theirs) else _who_deals(game)
        table.say(
            "Cutting for the deal", f"You cut the {name(mine)}. Computer cuts the {name(theirs)}. {outcome}"
        )
        await table.pause()


async def show_deal(table: Table, game: Game) -> None:
    """The cards go out one at a time, beginning and ending with the player who did not deal."""
    view, scene = game.view, Scene(stock=len(PACK))
    table.show(scene)
    table.say(f"Hand {len(game.results) + 1}", _who_deals(game))
    table.sound("shuffle")
    await table.pause(0.4)
    for number in range(len(view.hand) + view.other_cards):
        seat, index = (view.dealer + 1 + number) % 2, number // 2
        table.sound("draw")
        await table.slide(None, table.places.stock, table.places.in_hand(seat, index), _DEAL_SECONDS)
        scene = replace(scene, stock=len(PACK) - number - 1)
        scene = (
            replace(scene, hidden=index + 1)
            if seat == COMPUTER
            else replace(scene, hand=view.hand[: index + 1])
        )
        table.show(scene)


async def _cut(table: Table, card: Card, seat: int, after: Scene) -> None:
    table.sound("draw")
    await table.slide(card, table.places.stock, table.places.in_hand(seat, 0))
    table.show(after)


def _who_deals(game: Game) -> str:
    return "You deal." if game.hand.dealer == PLAYER else "Computer deals."
