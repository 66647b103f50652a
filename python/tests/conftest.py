import os
from pathlib import Path

import pytest

from support import GAMES, PROBLEMS, SOURCES


@pytest.fixture(autouse=True, scope="session")
def _environment(tmp_path_factory):
    """Other processes find this same package, and nothing touches the user's own tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join([str(SOURCES), str(SOURCES / "tests")]))
        patch.setenv("KEYMOVE_TABLES", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which has two small inputs."""
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text(GAMES)
    Path("problems.epd").write_text(PROBLEMS)
