"""Has pytest read every module of this package; rhotheory's plugin then makes a test of each claim."""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    # pytest already collects a file that is named on its command line.
    if file_path.suffix == ".py" and file_path.name != "__init__.py" and not parent.session.isinitpath(file_path):
        return pytest.Module.from_parent(parent, path=file_path)
    return None
