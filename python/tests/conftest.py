import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(Path(__file__).parents[2] / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `trichrome` command that the wheel installed, and returns its JSON objects."""

    def run(line, code=0):
        program = Path(sysconfig.get_path("scripts")) / "trichrome"
        done = subprocess.run([program, *line.split()], capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stderr
        return list(map(json.loads, done.stdout.splitlines())) if "--json" in line else done.stdout

    return run
