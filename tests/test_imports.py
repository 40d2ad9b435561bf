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
    return module.split(".")[1]


def allowed():
    rows = re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    may = {}
    for name, others in rows:
        may[name] = set(may) if "all above" in others else set(re.findall(r"`(\w+)`", others))
    return may


def test_the_manual_lists_every_package_below_those_that_it_may_import():
    may = allowed()
    assert set(may) == {path.parent.name for path in (ROOT / "companion").glob("*/__init__.py")}
    for place, others in enumerate(may.values()):
        assert others <= set(list(may)[:place])


@pytest.mark.parametrize(("package", "others"), allowed().items(), ids=list(allowed()))
def test_a_package_imports_only_what_it_may(package, others):
    wrong = [
        f"{module} imports {name}"
        for module, names in IMPORTS.items()
        for name in names
        if f"{module}.".startswith(f"companion.{package}.")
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
    assert "games" not in users_of(OUTSIDE_WORLD)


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
