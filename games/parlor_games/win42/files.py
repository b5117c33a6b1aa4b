"""The File menu's games: new, saved and opened. Nothing is lost or overwritten without the player's word."""

from random import Random

from msgspec.structs import replace

from parlor_games.win42 import game as games
from parlor_games.win42 import record
from parlor_games.win42.app import App
from parlor_games.win42.dialogs import options
from parlor_games.win42.game import Game
from parlor_games.win42.names import file_name
from parlor_games.win42.settings import RECENT_FILES
from parlor_hal import DeviceError

_TYPES = [("Win42 games (*.42)", "*.42"), ("All files (*.*)", "*")]


async def new_game(app: App) -> None:
    """Clears the score. A new player gets a name, and a file apart from the last one's."""
    answer = await app.ask("A new game clears the score. Is there a new player?", default=1)
    if answer == "Yes":
        if not await _may_leave(app) or not await options.new_player(app):
            return
        app.store.saved.file, app.store.saved.filed = None, ""
    if answer != "Cancel":
        app.sitting.change(games.new_game(app.sitting.game, app.sitting.chance))


async def open_game(app: App) -> None:
    """Asks for a file and takes up its game."""
    if path := await app.pc.ask_open("Open Saved Game", _TYPES, _folder(app)):
        await take_up(app, path)


async def take_up(app: App, path: str) -> None:
    """Puts a file's game on the table. Raises `DeviceError` for a bad file, having changed nothing."""
    game = _read(app, path, app.sitting.chance)
    if record.write(game) != record.write(app.sitting.game) and not await _may_leave(app, path):
        return
    app.store.choose(options=game.options)
    options.remember_names(app, game.names)
    app.sitting.showing_all = app.sitting.playing_all = False
    app.sitting.change(replace(game, history=app.sitting.game.history))
    _filed(app, path)


async def save(app: App) -> bool:
    """Saves to the game's own file, but asks if that has been changed since. Says whether it saved."""
    path = app.store.saved.file
    if path is None:
        return await save_as(app)
    if app.pc.files.exists(path) and not _as_we_left_it(app, path):
        name = app.pc.files.split(path)[1]
        if await app.ask(f"{name} has been changed by something else. Replace it?", default=1) != "Yes":
            return False
    _write(app, path)
    return True


async def save_as(app: App) -> bool:
    """Asks for a file, named after the player at first. Says whether it saved."""
    known = app.store.saved.file
    name = app.pc.files.split(known)[1] if known else file_name(app.sitting.game.names[0])
    if path := await app.pc.ask_save("Save Current Game As", _TYPES, name, _folder(app)):
        _write(app, path)
    return bool(path)


def _folder(app: App) -> str:
    recent = app.store.settings.recent
    folder = app.pc.files.split(recent[0])[0] if recent else ""
    return folder if folder and app.pc.files.is_folder(folder) else ""


def _read(app: App, path: str, chance: Random) -> Game:
    try:
        return record.read(app.pc.files.read_text(path, record.LARGEST_FILE), chance)
    except record.BadFile as error:
        raise DeviceError(f"{app.pc.files.split(path)[1]} cannot be opened. {error}") from None


def _as_we_left_it(app: App, path: str) -> bool:
    try:
        return record.write(_read(app, path, Random(0))) == app.store.saved.filed
    except DeviceError:
        return False


def _write(app: App, path: str) -> None:
    app.pc.files.write(path, record.write(app.sitting.game).replace("\n", "\r\n").encode())
    _filed(app, path)
    app.desktop.table.note(f"Saved as {app.pc.files.split(path)[1]}.")


def _filed(app: App, path: str) -> None:
    store = app.store
    store.saved.file, store.saved.filed = path, record.write(app.sitting.game)
    store.save()
    store.choose(recent=(path, *(other for other in store.settings.recent if other != path))[:RECENT_FILES])


async def _may_leave(app: App, opening: str | None = None) -> bool:
    """Offers to save a game that is under way, never over the file that is being opened in its place."""
    game, saved = app.sitting.game, app.store.saved
    under_way = any(game.score) or (isinstance(game.real, games.Record) and bool(game.real.moves))
    if not under_way or game.winner is not None or record.write(game) == saved.filed:
        return True
    answer = await app.ask("The game on the table has not been saved to a file. Save it first?")
    if answer == "Yes":
        return await (save_as(app) if saved.file == opening else save(app))
    return answer == "No"
