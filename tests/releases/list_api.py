"""List what programs and hosts may rely on in a release: `python -m tests.releases.list_api`.

It lists the Turnpost that it imports. For an earlier release, put that one's `src` on PYTHONPATH.
"""

import ast
import inspect
import json
import logging
import re
import shlex
import tomllib
from importlib import import_module
from pathlib import Path
from typing import ParamSpec, TypeVar, get_origin

import yaml

import turnpost

PACKAGE = Path(turnpost.__file__).parent
ROOT = PACKAGE.parents[1]
FOLDER = Path(__file__).with_name("api")
# Importing one of these runs it.
SCRIPTS = ("turnpost.__main__", "turnpost.migrations.env")
# A game makes these, and only Turnpost calls their methods.
FILLED_IN = ("GameDefinition", "Glossary", "Evaluation")


def as_called(function):
    """A route's decorators fill in its first parameters from the request, so no caller does."""
    parsed = getattr(function, "_apidoc", {}).get("arguments", {}).get("parameters", ())
    return inspect.Signature([*inspect.signature(function).parameters.values()][len(parsed) :])


def parameters(function):
    """A signature without its annotations and defaults, as in `a, b=..., *, c`."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in as_called(function).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=0", "=...")


def result(function):
    """The class that a function is said to return, if that is built in or Turnpost's own."""
    annotation = inspect.signature(function).return_annotation
    kind = get_origin(annotation) or annotation
    known = inspect.isclass(kind) and kind.__module__.startswith(("builtins", "turnpost."))
    return kind if known and not kind.__name__.startswith("_") else None


def signature(function):
    kind = result(function)
    return parameters(function) + (f" -> {kind.__module__}:{kind.__name__}" if kind else "")


def own_classes(kind):
    return [each for each in kind.__mro__ if each.__module__.startswith("turnpost.")]


def attributes(kind):
    """The public methods, properties and fields that Turnpost's own code gives a class."""
    found = set()
    for each in own_classes(kind):
        found |= {*vars(each), *inspect.get_annotations(each)}
        if code := getattr(vars(each).get("__init__"), "__code__", None):
            source = inspect.getsource(code) if Path(code.co_filename).is_file() else ""
            for targets in re.findall(r"(?m)^ +(self\.[\w., ]+?)(?::.*)? = ", source):
                found |= set(re.findall(r"self\.(\w+)", targets))
    return sorted(name for name in found if not name.startswith("_"))


def constructor(kind):
    made_here = (vars(each).keys() & {"__init__", "__new__"} for each in own_classes(kind))
    return parameters(kind) if any(made_here) and not getattr(kind, "_is_protocol", 0) else None


def defined_in(path):
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def describe(module, names):
    """Map each name to its signature, or to None if it is only read."""
    found = {}
    for name in (name for name in names if not name.startswith("_")):
        value = getattr(module, name)
        if inspect.isclass(value) and own_classes(value):
            found[name] = constructor(value)
            for attribute in attributes(value):
                member = getattr(value, attribute, None)
                is_method = inspect.isfunction(member) or inspect.ismethod(member)
                is_method = is_method and attribute not in inspect.get_annotations(value)
                found[f"{name}.{attribute}"] = signature(member) if is_method else None
        elif not isinstance(value, logging.Logger | ParamSpec | TypeVar):
            found[name] = signature(value) if inspect.isfunction(inspect.unwrap(value)) else None
    return found


def sdk_names():
    """Describe the SDK without naming a path behind it, or a member that only Turnpost uses."""
    sdk, found = import_module("turnpost.sdk"), {}
    manual = (ROOT / "docs/python-api.md").read_text()
    # Programs are handed the types in this table, and never make one.
    table = manual.partition("| Type | What it holds |")[2].partition("\n\n")[0]
    promised = dict(re.findall(r"(?m)^\| `(\w+)` \|(.*)", table))
    for name, text in describe(sdk, sdk.__all__).items():
        owner, _, member = name.partition(".")
        if owner in promised:
            if not member or re.search(rf"`{member}\b", promised[owner]):
                found[name] = text if member else None
        elif not (owner in FILLED_IN and member and text):
            found[name] = text
    return {
        name: text and re.sub(r"turnpost\.\S+:", "turnpost.sdk:", text)
        for name, text in found.items()
    }


def modules():
    """Since there is an SDK, only its names are public. Before, every one was."""
    if (PACKAGE / "sdk").is_dir():
        yield "turnpost.sdk", sdk_names()
        yield "turnpost.sdk.contract", {"Contract": None}
        return
    for path in sorted(PACKAGE.rglob("*.py")):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        name = name.removesuffix(".__init__")
        yield name, {} if name in SCRIPTS else describe(import_module(name), defined_in(path))


def commands():
    """The commands in the files that a host has copied, and will not replace when upgrading."""
    found = {}
    for unit in sorted(ROOT.glob("deploy/systemd/*.service")):
        found[unit.name] = re.search(r"(?m)^ExecStart=(.*)", unit.read_text())[1]
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    for name, service in services.items():
        if service["image"] == "turnpost":
            found[f"compose.yaml {name}"] = service["command"]
    image = re.search(r"(?m)^CMD (.*)", (ROOT / "deploy/Dockerfile").read_text())[1]
    return found | {"Dockerfile": shlex.join(json.loads(image))}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    listed = {"commands": commands(), "modules": dict(modules())}
    with (FOLDER / f"{version}.json").open("x") as file:
        file.write(json.dumps(listed, indent=1) + "\n")


if __name__ == "__main__":
    main()
