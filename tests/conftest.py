"""Fixtures that tests of all three packages share."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command(tmp_path):
    """Run an installed command in an empty folder, as a user would."""

    def run(program, *arguments):
        line = [Path(sys.executable).with_name(program), *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def pdflatex():
    """Compile a file and return its log."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")

    def run(path):
        line = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
        done = subprocess.run(line, cwd=path.parent, capture_output=True, encoding="latin-1")
        assert done.returncode == 0, done.stdout[-2000:]
        assert path.with_suffix(".pdf").stat().st_size > 0
        return done.stdout

    return run
