"""Outside programs that some tests need."""

import os
import shutil
import subprocess

import pytest


def run_program(name, *arguments, **options):
    """Skips where the program is missing, except in CI, which must have it."""
    if shutil.which(name) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return subprocess.run([name, *arguments], capture_output=True, text=True, check=False, **options)
