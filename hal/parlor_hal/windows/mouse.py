"""Where the mouse's moves, clicks and wheel go, and which pointer it shows."""

from parlor_hal.events import Click
from parlor_hal.windows.actions import Kind, Mode
from parlor_hal.windows.controls import Control
from parlor_hal.windows.desktop import Desktop
from parlor_hal.windows.hotspots import Carry, Hotspot
from parlor_hal.windows.open_menu import SYSTEM, OpenMenu
from parlor_hal.windows.placing import CaptionPress, Placing, sizing_pointer
from parlor_hal.windows.scrolling import Scrolled
from parlor_hal.windows.window import Window


class _Tracking(Mode):
    """A control that the button went down on. The program may replace it meanwhile, so it goes by id."""

    def __init__(self, window: Window, control: Control) -> None:
        super().__init__(window)
        self._id = control.id
        self.pointer = control._pointer

    def _track(self, x: int, y: int, repeat: bool) -> None:
        if control := self.window._find(self._id):
            client = self.window._client
            control._track(x - client.x - control.rect.x, y - client.y - control.rect.y, repeat)

    def end(self, completed: bool = False) -> None:
        super().end()
        if control := self.window._find(self._id):
            control._release(completed and control.enabled)

    def point(self, x: int, y: int) -> None:
        self._track(x, y, repeat=False)

    def tick(self) -> None:
        if self.desktop.repeat_due:
            self._track(*self.desktop.mouse, repeat=True)

    def click(self, click: Click) -> None:
        if click.button == "left":
            self.end(completed=not click.down)


def point(desktop: Desktop, x: int, y: int) -> None:
    if (x, y) != desktop.mouse:
        desktop.mouse = x, y
        if desktop.mode:
            desktop.mode.point(x, y)


def click(desktop: Desktop, click: Click) -> None:
    point(desktop, click.x, click.y)
    desktop.touch()
    if click.button == "left":
        desktop.button_held, desktop.pressed_at = click.down, desktop.pc.frames
    if desktop.marks and desktop.active:
        desktop.marks = False
        desktop.active.redraw()
    if desktop.mode:
        desktop.mode.click(click)
    elif click.down and (window := desktop.window_at(click.x, click.y)):
        if window in desktop.usable():
            _press(window, click)
        else:
            desktop.beep()


def _press(window: Window, click: Click) -> None:
    desktop, client = window._desktop, window._client
    if window is not desktop.active:
        desktop.bring_forward(window)
    if window.state == "minimised" and click.double:
        desktop.work(window, "restore")
    elif window.state == "minimised":
        desktop.begin(OpenMenu(window, SYSTEM, opened=True))
    elif client.contains(click.x, click.y):
        _press_client(window, click, click.x - client.x, click.y - client.y)
    elif click.button == "left":
        _press_frame(window, click, click.x - window.rect.x, click.y - window.rect.y)


def _press_frame(window: Window, click: Click, x: int, y: int) -> None:
    window._menus()
    desktop, frame, grip = window._desktop, window._frame(), (click.x, click.y)
    button = next((name for name, place in frame.buttons().items() if place.contains(x, y)), "")
    title = next((n for n, place in enumerate(frame.bar(), SYSTEM + 1) if place.contains(x, y)), SYSTEM)
    if button == "system" or title != SYSTEM:
        desktop.begin(OpenMenu(window, title, opened=True))
    elif button:
        desktop.begin(CaptionPress(window, button))
    elif frame.caption.contains(x, y) and click.double and frame.style == "sizing":
        desktop.work(window, "restore" if frame.maximised else "maximise")
    elif not frame.maximised and (frame.caption.contains(x, y) or any(frame.edges_at(x, y))):
        desktop.begin(Placing(window, frame.edges_at(x, y), grip))


def _control_at(window: Window, x: int, y: int) -> Control | None:
    return next((c for c in reversed(window.controls) if c._takes_mouse and c.rect.contains(x, y)), None)


def _press_client(window: Window, click: Click, x: int, y: int) -> None:
    control = _control_at(window, x, y)
    kind: Kind = "right" if click.button == "right" else "double" if click.double else "click"
    if control is None:
        window._tell(kind, "", None, x, y)
        return
    if not control.enabled or (kind == "right" and not isinstance(control, Hotspot)):
        return
    if control._focusable:
        window._move_focus(control)
    control = window._find(control.id)  # losing the focus may have led the program to replace it
    if isinstance(control, Hotspot):
        if control.drag and kind == "click":
            window._desktop.begin(Carry(window, control, (click.x, click.y)))
        else:
            window._tell(kind, control.id, None, x, y)
    elif control:
        window._desktop.begin(_Tracking(window, control))
        control._press(x - control.rect.x, y - control.rect.y, click.double)


def wheel(desktop: Desktop, notches: int) -> None:
    """Scrolls what is under the pointer, else what has the focus, else whatever in the window can."""
    desktop.touch()
    if desktop.mode:
        desktop.mode.wheel(notches)
        return
    window = desktop.window_at(*desktop.mouse)
    window = window if window in desktop.usable() else desktop.active
    if not window or window.state == "minimised":
        return
    under = _control_at(window, desktop.mouse[0] - window._client.x, desktop.mouse[1] - window._client.y)
    for control in (under, window._focused(), *(c for c in window.controls if isinstance(c, Scrolled))):
        if control and control.enabled and control._wheel(notches):
            return


def pointer(desktop: Desktop) -> str:
    """The name of the pointer's picture."""
    if desktop.mode:
        return desktop.mode.pointer
    x, y = desktop.mouse
    window = desktop.window_at(x, y)
    if not window or window.state == "minimised" or window not in desktop.usable():
        return "arrow"
    client = window._client
    if not client.contains(x, y):
        return sizing_pointer(window._frame().edges_at(x - window.rect.x, y - window.rect.y))
    x, y = x - client.x, y - client.y
    control = _control_at(window, x, y)
    return (
        control._pointer_at(x - control.rect.x, y - control.rect.y)
        if control and control.enabled
        else "arrow"
    )
