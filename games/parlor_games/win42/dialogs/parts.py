"""Pieces that several dialogs share."""

from collections.abc import Mapping

from parlor_hal.windows import Button, Control, Group, Radio, Rect

ROW = 17


def buttons(size: tuple[int, int], *texts: tuple[str, str]) -> list[Control]:
    """A centred row of `(id, text)` along the bottom of a dialog. The first is the default."""
    texts = texts or (("ok", "OK"), ("cancel", "Cancel"), ("help", "&Help"))
    left = (size[0] - 80 * len(texts) + 8) // 2
    return [
        Button(id, Rect(left + 80 * place, size[1] - 32, 72, 23), text, default=place == 0)
        for place, (id, text) in enumerate(texts)
    ]


def radios(title: str, group: str, x: int, y: int, width: int, texts: Mapping[str, str]) -> list[Control]:
    """A framed column of radio buttons. Each one's id is the group's name, a space and its own word."""
    return [
        Group(title, Rect(x, y, width, 22 + ROW * len(texts))),
        *(
            Radio(f"{group} {word}", Rect(x + 8, y + 16 + ROW * row, width - 14, 16), text, group)
            for row, (word, text) in enumerate(texts.items())
        ),
    ]


def chosen(radio_id: str) -> str:
    """The word of one of those radio buttons."""
    return radio_id.partition(" ")[2]
