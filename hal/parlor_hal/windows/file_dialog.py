"""The Open and Save As dialogs, over the player's real files."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from parlor_hal.errors import DeviceError
from parlor_hal.windows import art
from parlor_hal.windows.actions import Action
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.controls import Button, Label
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.dialogs import Dialog, OpenDialog, message
from parlor_hal.windows.fields import DropList, Edit
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.lettering import DIALOG_FONT, fitting, plain
from parlor_hal.windows.scrolling import ListBox

_UP = ".."
_COLUMN = 170


class _Folders(ListBox):
    def _paint_item(self, row: Canvas, index: int, ink: int) -> None:
        indent = 2 if index == 0 else 8
        row.picture(indent, 1, art.picture("folder"))
        row.text(indent + 18, 0, self.items[index], ink, self.font)


class FileDialog:
    def __init__(self, desktop: Desktop, types: Sequence[tuple[str, str]], folder: str, saving: bool) -> None:
        self._desktop, self._files = desktop, desktop.pc.files
        self._types, self._saving = types or [("All Files (*.*)", "*")], saving
        self._folder = folder if folder and self._files.is_folder(folder) else self._files.home
        self._patterns = self._types[0][1]

    def _dialog(self, title: str) -> Dialog:
        right = _COLUMN + 24
        controls = [
            Label("File &Name:", Rect(10, 8, _COLUMN, 13)),
            Edit("name", Rect(10, 24, _COLUMN, 21), limit=1024),
            ListBox("files", Rect(10, 50, _COLUMN, 119), [], -1),
            Label("", Rect(right, 28, _COLUMN + 4, 13), id="path"),
            Label("&Directories:", Rect(right, 8, _COLUMN, 13)),
            _Folders("folders", Rect(right, 50, _COLUMN, 119), []),
            Label(
                "Save File as &Type:" if self._saving else "List Files of &Type:", Rect(10, 177, _COLUMN, 13)
            ),
            DropList("type", Rect(10, 193, _COLUMN + right - 10, 21), [name for name, _ in self._types]),
            Button("ok", Rect(right + _COLUMN + 14, 10, 80, 23), "OK", default=True),
            Button("cancel", Rect(right + _COLUMN + 14, 39, 80, 23), "Cancel"),
        ]
        return Dialog(title, (right + _COLUMN + 104, 224), controls)

    async def ask(self, title: str, name: str) -> str | None:
        """The chosen path, or None."""
        values = {"name": name or self._patterns}
        with OpenDialog(self._desktop, self._dialog(title), values, self._act) as self._box:
            await self._enter(self._folder)
            while answer := await self._box.answer():
                window = self._box.window
                if answer.button == "folders" or window.focus == "folders":
                    if answer["folders"] >= 0:
                        await self._enter(
                            self._files.resolve(self._folder, window["folders"].items[answer["folders"]])
                        )
                elif path := await self._typed(answer["name"].strip()):
                    return path
        return None

    def _act(self, action: Action) -> bool:
        window = action.window
        if action.id == "files" and action.kind in ("change", "activate"):
            window["name"].value = window["files"].items[action.value]
        elif (action.id, action.kind) == ("folders", "activate"):
            self._box.press("folders")
            return True
        elif (action.id, action.kind) == ("type", "change"):
            self._patterns = self._types[action.value][1]
            if not self._saving or "*" in window["name"].value:
                window["name"].value = self._patterns
            self._list_files()
        return False

    async def _enter(self, folder: str) -> None:
        try:
            entries = self._files.entries(folder)
        except DeviceError as error:
            await self._box.refuse("", str(error))
            if folder != self._folder:
                return
            entries = []
        window = self._box.window
        self._folder, self._names = folder, [entry.name for entry in entries if not entry.is_folder]
        window["folders"].items = [_UP, *(entry.name for entry in entries if entry.is_folder)]
        window["folders"].value = window["folders"]._offset = 0
        room = fitting(folder[::-1], _COLUMN - 14, DIALOG_FONT)
        window["path"].text = plain(folder if room == len(folder) else f"...{folder[-room:]}")
        self._desktop.pc.announce(f"Folder {self._files.split(folder)[1] or folder}")
        self._list_files()

    def _list_files(self) -> None:
        patterns = [pattern.strip() for pattern in self._patterns.lower().replace("*.*", "*").split(";")]
        files = self._box.window["files"]
        files.items = [name for name in self._names if any(fnmatchcase(name.lower(), p) for p in patterns)]
        files.value, files._offset = -1, 0

    def _with_extension(self, path: str) -> str:
        extension = self._patterns.split(";")[0].removeprefix("*")
        if "*" in extension or not extension.startswith(".") or path.lower().endswith(extension.lower()):
            return path
        if self._saving:
            # A dot in `J. Smith` starts no extension, so only a file that is there already keeps its name.
            return (
                path if self._files.exists(path) and "." in self._files.split(path)[1] else path + extension
            )
        return (
            path + extension
            if not self._files.exists(path) and self._files.exists(path + extension)
            else path
        )

    async def _typed(self, name: str) -> str | None:
        """Follows a typed pattern or folder, or gives the path of a file that will do."""
        if not name or "*" in name:
            self._patterns = name or self._patterns
            self._list_files()
            self._box.window.focus = "name"
            return None
        path = self._files.resolve(self._folder, name)
        if self._files.is_folder(path):
            await self._enter(path)
            self._box.window["name"].value = self._patterns
            return None
        path = self._with_extension(path)
        folder, name = self._files.split(path)
        if not self._files.is_folder(folder):
            await self._box.refuse("name", f"{folder}\nThere is no such directory.")
        elif not self._saving and not self._files.exists(path):
            await self._box.refuse("name", f"{name}\nCannot find this file. Check its name and directory.")
        elif not self._saving or not self._files.exists(path) or await self._may_replace(name):
            return path
        return None

    async def _may_replace(self, name: str) -> bool:
        question = f"{name}\nThis file already exists. Replace it?"
        return (
            await message(self._desktop, question, self._box.window.title, ("Yes", "No"), "exclamation", 1)
            == "Yes"
        )
