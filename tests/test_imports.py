"""Imports point one way. The table in docs/architecture.md says which, and is what is checked."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PI_LIBRARIES = {"gpiozero", "lgpio", "libcamera", "luma", "picamera2", "RPi", "spidev"}
OUTSIDE_WORLD = {"datetime", "io", "os", "pathlib", "socket", "sqlite3", "sys", "threading", "time"}
GAME_NAMES = [path.parent.name for path in (ROOT / "companion/games").glob("*/__init__.py")]
GAME_FOLDERS = "games/NAME"
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "companion").rglob("*.py")
}


def imported(module):
    """Also from inside functions, and for annotations only."""
    path = FILES[module]
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{source}.{alias.name}" if f"{source}.{alias.name}" in FILES else source


IMPORTS = {module: set(imported(module)) for module in FILES}


def part(module):
    return GAME_FOLDERS if in_a_game(module) else module.split(".")[1]


def in_a_game(module):
    return any(f"{module}.".startswith(f"companion.games.{name}.") for name in GAME_NAMES)


def allowed():
    rows = re.findall(
        r"^\| `([\w/]+)/` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M
    )
    may = {}
    for name, others in rows:
        may[name] = (
            set(may) - {GAME_FOLDERS} if "all above" in others else set(re.findall(r"`(\w+)`", others))
        )
    return may


def test_the_manual_lists_every_package_below_those_that_it_may_import():
    may = allowed()
    assert set(may) - {GAME_FOLDERS} == {
        path.parent.name for path in (ROOT / "companion").glob("*/__init__.py")
    }
    for place, others in enumerate(may.values()):
        assert others <= set(list(may)[:place])


@pytest.mark.parametrize(("package", "others"), allowed().items(), ids=list(allowed()))
def test_a_package_imports_only_what_it_may(package, others):
    wrong = [
        f"{module} imports {name}"
        for module, names in IMPORTS.items()
        for name in names
        if module not in ("companion", "companion.games")  # which exports the released games
        and part(module) == package
        and name.startswith(("companion.", "models", "tests"))
        and part(name) not in {package, "errors", *others}
    ]
    assert wrong == []


def test_no_modules_import_each_other_in_a_ring():
    assert set(FILES) <= set(TopologicalSorter(IMPORTS).static_order())


def users_of(libraries):
    return {part(m) for m, names in IMPORTS.items() if libraries & {name.split(".")[0] for name in names}}


def test_only_the_adapters_know_the_pis_libraries():
    assert users_of(PI_LIBRARIES) == {"devices"}


def test_the_rules_have_no_clock_and_no_input_or_output():
    assert not {"games", GAME_FOLDERS, "drafting"} & users_of(OUTSIDE_WORLD)


def test_the_rules_load_no_picture_library_and_no_solver():
    program = (
        "import sys, companion.games, companion.games.catalogue as catalogue\n"
        "print(*catalogue.GAMES, *{'cv2', 'PIL', 'numpy'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout == "thirty scouting farkle yatzy\n"


# The names that the first release exported, demo and benchmark data, and examples in help texts.
MAY_NAME_A_GAME = ("games/__init__.py", "games/released.py", "demo/", "bench/", "cli/demo.py")
HELP_EXAMPLES = re.compile(r"^COMMANDS = \{.*?^\}|parser\.epilog = \(.*?\)\n", re.S | re.M)


def test_nothing_outside_its_folder_names_a_game_or_its_moves():
    folders = tuple(f"games/{name}/" for name in GAME_NAMES)
    named = {
        (name, word.lower())
        for path in (ROOT / "companion").rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html", ".toml")
        and not (name := path.relative_to(ROOT / "companion").as_posix()).startswith(
            folders + MAY_NAME_A_GAME
        )
        for word in re.findall(
            "|".join([*GAME_NAMES, "wild(?!card)", "attack(?!er)"]),
            HELP_EXAMPLES.sub("", path.read_text("utf-8")),
            re.I,
        )
    }
    assert named == set()


def test_every_module_loads_without_the_pis_libraries_and_starts_nothing():
    modules = [module for module in FILES if not module.endswith(("__main__", ".windows"))]
    program = (
        "import importlib, sys, threading\n"
        f"sys.modules.update(dict.fromkeys({sorted(PI_LIBRARIES)}))\n"
        f"for module in {modules}: importlib.import_module(module)\n"
        "print(threading.active_count())"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (result.stdout, result.stderr) == ("1\n", "")
