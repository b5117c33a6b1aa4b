"""A program that uses every part of the toolkit, and notes what it is told."""

from parlor_hal.windows import (
    PC,
    Button,
    Canvas,
    CheckBox,
    Colour,
    Combo,
    Dialog,
    DropList,
    Edit,
    Group,
    Hotspot,
    Item,
    Label,
    ListBox,
    Menu,
    Radio,
    Rect,
    ScrollBar,
    TextArea,
    plain,
)

HELP = (
    """
= contents | Workshop Help
Read the [rules] or about the [keys|controls]. A {trick} is *four* dominoes.

= rules | The Rules
@ scoring, Winning
Win each {trick}. Go back to the [contents].

# Counting
- One for each.
- Five for some, and a good many more words so that this bullet has to be wrapped on to a second line.
| Ctrl+N | Names
| F1 | See [Controls|controls]

= controls | Controls
"""
    + "".join(f"Paragraph {n}.\n\n" for n in range(40))
    + """The [last link|rules].

? trick | Trick
One domino from each player.
"""
)

FORM = Dialog(
    "Options",
    (400, 260),
    [
        Label("&Name:", Rect(10, 14, 50, 13)),
        Edit("name", Rect(60, 10, 150, 21), limit=12),
        Label("&Bid:", Rect(10, 42, 50, 13)),
        Combo("bid", Rect(60, 38, 150, 21), [str(n) for n in range(30, 43)]),
        Label("S&ize:", Rect(10, 70, 50, 13)),
        DropList("size", Rect(60, 66, 150, 21), ["Puny", "Small", "Grand"]),
        Group("Speed", Rect(10, 96, 100, 80)),
        Radio("slow", Rect(20, 114, 80, 17), "&Slow", "speed"),
        Radio("medium", Rect(20, 133, 80, 17), "&Medium", "speed", True),
        Radio("fast", Rect(20, 152, 80, 17), "&Fast", "speed"),
        CheckBox("sound", Rect(120, 104, 90, 17), "S&ound"),
        CheckBox("locked", Rect(120, 124, 90, 17), "&Locked", True, enabled=False),
        Label("&Hand:", Rect(226, 72, 100, 13)),
        ListBox("hand", Rect(226, 88, 164, 80), [f"Hand {n}" for n in range(1, 21)]),
        Label("&Volume:", Rect(10, 184, 60, 13)),
        ScrollBar("volume", Rect(70, 182, 140, 17), 50),
        TextArea("notes", Rect(10, 206, 380, 46), "\n".join(f"Note {n}" for n in range(9))),
        Button("ok", Rect(320, 10, 70, 23), "OK", default=True),
        Button("cancel", Rect(320, 39, 70, 23), "Cancel"),
    ],
    help="controls",
)


def tile():
    canvas = Canvas(60, 30)
    canvas.rounded(canvas.rect, 4, Colour.WHITE, Colour.BLACK)
    canvas.line(30, 3, 30, 26, Colour.BLACK)
    canvas.ellipse(Rect(11, 11, 7, 7), Colour.BLACK)
    return canvas.pixels


def sample(canvas, colours):
    canvas.fill(canvas.rect, colours["Table"])
    canvas.rounded(Rect(60, 55, 80, 40), 5, colours["Face"], Colour.BLACK)


class Workshop:
    """`main` is the program. `actions` and `commands` are what it heard, and `answer` the last dialog's."""

    def __init__(self):
        self.actions, self.commands = [], []
        self.answer = "none yet"
        self.ticked = False
        self.folder = ""

    def menus(self):
        speeds = Menu("&Speed", [Item("S&low", "slow"), Item("&Fast", "fast", checked=True)])
        return [
            Menu(
                "&File",
                [
                    Item("&Open...", "open", "Ctrl+O"),
                    Item("Save &As...", "save"),
                    Item("&Print", "print", "Ctrl+P", enabled=False),
                    None,
                    Item(f"&1 {plain('Tom & Jerry')}", "recent"),
                    Item("E&xit", "exit"),
                ],
            ),
            Menu(
                "&Options",
                [
                    Item("&Form...", "form", "F2", help="rules"),
                    Item("&Bid...", "bid", "F3"),
                    Item("&Colors...", "colours"),
                    Item("&Ask...", "ask", "F4"),
                    Item("&Tick", "tick", checked=self.ticked),
                    speeds,
                    self.pc.screen_menu(),
                ],
            ),
        ]

    async def main(self, pc: PC):
        self.pc = pc
        pc.set_help("workshop", "Workshop Help")
        self.table = pc.open_window(
            "Table", (400, 260), at=(20, 20), frame="sizing", menu=self.menus, background=(0, 128, 64)
        )
        self.score = pc.open_window("Score", (150, 80), at=(450, 20), close=None, activate=False)
        self.score.controls = [Label("Marks: 3", Rect(8, 8, 100, 13))]
        self.table.controls = [
            Hotspot("middle", Rect(120, 40, 160, 100), "middle", drop=True, focusable=False),
            *(
                Hotspot(f"6-{n}", Rect(20 + 70 * n, 200, 60, 30), f"6-{n}", tile(), drag=n < 3, drop=True)
                for n in range(4)
            ),
            Button("deal", Rect(320, 203, 70, 23), "&Deal"),
        ]
        await pc.race(self.listen(), self.obey())

    async def listen(self):
        while True:
            action = await self.pc.action()
            if action.kind not in ("focus", "leave"):
                self.actions.append((action.kind, action.id, action.value))

    async def obey(self):
        pc, types = self.pc, [("Games (*.42)", "*.42"), ("Pictures", "*.bmp;*.ico")]
        colours = {"Table": (0, 128, 64), "Face": (255, 255, 255)}
        questions = {
            "form": lambda: pc.dialog(
                FORM, {"name": "Ann"}, check=lambda a: None if a["name"] else ("name", "Type a name.")
            ),
            "bid": lambda: pc.dialog(FORM._replace(title="Bid"), modal=False, at=(220, 0)),
            "ask": lambda: pc.message("Keep Tom & Jerry?", "Ask", ("Yes", "No", "Cancel"), "question"),
            "open": lambda: pc.ask_open("Open", types, self.folder),
            "save": lambda: pc.ask_save("Save As", types, "ann.42", self.folder),
            "colours": lambda: pc.ask_colours(colours, sample, colours),
        }
        while True:
            command = await pc.command()
            self.commands.append(command)
            self.ticked ^= command == "tick"
            if command in questions:
                self.answer = await questions[command]()
