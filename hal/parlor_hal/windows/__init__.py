"""A Windows 3.1 PC, with its toolkit of windows, menus, dialogs, controls and help."""

from parlor_hal.windows.actions import Action
from parlor_hal.windows.canvas import Canvas
from parlor_hal.windows.colours import PALETTE, RGB, TRANSPARENT, Bitmap, Colour, Ink, dither, nearest
from parlor_hal.windows.controls import Button, CheckBox, Control, Group, Image, Label, Radio
from parlor_hal.windows.dialogs import Answer, Dialog
from parlor_hal.windows.fields import Combo, DropList, Edit
from parlor_hal.windows.geometry import Rect
from parlor_hal.windows.help_pages import check_help
from parlor_hal.windows.hotspots import Hotspot
from parlor_hal.windows.lettering import plain, shortened, text_width, wrap
from parlor_hal.windows.menus import Item, Menu
from parlor_hal.windows.pc import PC
from parlor_hal.windows.pictures import load_picture
from parlor_hal.windows.scrolling import ListBox, ScrollArea, ScrollBar, TextArea
from parlor_hal.windows.window import Placement, Window
from parlor_hal.windows.winsock import Listener, Socket, Winsock

__all__ = [
    "PALETTE",
    "PC",
    "RGB",
    "TRANSPARENT",
    "Action",
    "Answer",
    "Bitmap",
    "Button",
    "Canvas",
    "CheckBox",
    "Colour",
    "Combo",
    "Control",
    "Dialog",
    "DropList",
    "Edit",
    "Group",
    "Hotspot",
    "Image",
    "Ink",
    "Item",
    "Label",
    "ListBox",
    "Listener",
    "Menu",
    "Placement",
    "Radio",
    "Rect",
    "ScrollArea",
    "ScrollBar",
    "Socket",
    "TextArea",
    "Window",
    "Winsock",
    "check_help",
    "dither",
    "load_picture",
    "nearest",
    "plain",
    "shortened",
    "text_width",
    "wrap",
]
