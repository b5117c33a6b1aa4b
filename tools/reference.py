"""Writes docs/reference.md from the docstrings of the HAL's public names: `python -m tools.reference`."""

import ast
import dataclasses
import inspect
import textwrap
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
MODULES = ("parlor_hal", "parlor_hal.atari", "parlor_hal.amiga", "parlor_hal.windows")
HEAD = """# HAL reference

Every public name, made from the docstrings by `python -m tools.reference`. A program written against these
keeps working in later releases. [Programming](programming.md) is the place to start. A class that is shown
without arguments is handed to you by the machine.
"""


@dataclasses.dataclass
class Entry:
    path: str
    form: str
    doc: str
    members: list = dataclasses.field(default_factory=list)


def _signature(name, function, bound):
    """As the source spells it, which keeps type aliases and reads the same on every Python."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    if bound:
        del (node.args.posonlyargs or node.args.args)[0]
    returns = f" -> {ast.unparse(node.returns)}" if node.returns and name[0].islower() else ""
    return f"{'async ' * isinstance(node, ast.AsyncFunctionDef)}{name}({ast.unparse(node.args)}){returns}"


def _assigned(body):
    """Names given a value in a block: their source, and the docstring that follows each."""
    for node, following in pairwise([*body, None]):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            documented = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            yield target, node, inspect.cleandoc(following.value.value) if documented else ""


def _members(kind, public):
    found = {}
    for owner in reversed(kind.__mro__):
        if not owner.__module__.startswith("parlor_hal") or (owner is not kind and owner in public):
            continue
        for node in ast.parse(inspect.getsource(owner)).body[0].body:
            if isinstance(node, ast.FunctionDef) and node.name == "__init__":
                for target, line, doc in _assigned(node.body):
                    if isinstance(target, ast.Attribute) and ast.unparse(target.value) == "self":
                        typed = f": {ast.unparse(line.annotation)}" if isinstance(line, ast.AnnAssign) else ""
                        found[target.attr] = target.attr + typed, doc
        for target, line, doc in _assigned(ast.parse(inspect.getsource(owner)).body[0].body):
            found[ast.unparse(target)] = ast.unparse(line), doc
        for name, member in vars(owner).items():
            getter = member.fget if isinstance(member, property) else getattr(member, "func", None)
            function = getattr(member, "__func__", member)
            if name.startswith("_"):
                continue
            if isinstance(member, property | cached_property):
                form = _signature(name, getter, True).replace("() ->", ":")
                found[name] = (
                    form + " (can be set)" * bool(getattr(member, "fset", None)),
                    inspect.getdoc(member),
                )
            elif inspect.isfunction(function):
                bound = not isinstance(member, staticmethod)
                found[name] = _signature(name, function, bound), inspect.getdoc(getattr(kind, name))
    return {name: each for name, each in found.items() if not name.startswith("_")}


def _constants(package):
    folder = Path(package.__file__).parent
    for file in sorted(folder.glob("*.py")):
        for target, line, doc in _assigned(ast.parse(file.read_text(encoding="utf-8")).body):
            yield ast.unparse(target), (textwrap.shorten(ast.unparse(line), 160, placeholder=" ..."), doc)


def entries():
    """Each module's docstring and public names."""
    packages = [import_module(name) for name in MODULES]
    public = {getattr(p, name) for p in packages for name in p.__all__ if inspect.isclass(getattr(p, name))}
    for package in packages:
        constants = dict(_constants(package))
        yield package, [_entry(package, name, constants, public) for name in package.__all__]


def _entry(package, name, constants, public):
    thing, path = getattr(package, name), f"{package.__name__}.{name}"
    if inspect.isfunction(inspect.unwrap(thing)):
        return Entry(path, _signature(name, thing, False), inspect.getdoc(thing))
    if not inspect.isclass(thing):
        return Entry(path, *constants[name])
    members = [Entry(f"{path}.{member}", *each) for member, each in _members(thing, public).items()]
    bases = "".join(f", a kind of {base.__name__}" for base in thing.__bases__ if base in public)
    return Entry(path, f"class {_construction(name, thing)}{bases}", inspect.getdoc(thing), members)


def _construction(name, kind):
    if dataclasses.is_dataclass(kind):
        return f"{name}({', '.join(field.name for field in dataclasses.fields(kind) if field.init)})"
    if inspect.isfunction(kind.__init__) and kind.__init__.__module__.startswith("parlor_hal"):
        return _signature(name, kind.__init__, True)
    return name


def page():
    parts = [HEAD]
    for package, names in entries():
        parts.append(f"## {package.__name__}\n\n{inspect.getdoc(package)}\n")
        for entry in names:
            parts.append(
                f"### {entry.path.rpartition('.')[2]}\n\n`{entry.form}`\n\n{entry.doc}".strip() + "\n"
            )
            if entry.members:
                lines = (
                    f"- `{member.form}` {' '.join((member.doc or '').split())}" for member in entry.members
                )
                parts.append("".join(line.rstrip() + "\n" for line in lines))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
