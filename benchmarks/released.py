"""An earlier version's code, as the baseline of a benchmark."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

COMMIT = "2f52642"
_ROOT = Path(__file__).parents[1]


def released_source(commit: str = COMMIT) -> Path:
    """A folder to put on `PYTHONPATH`. It is kept, so that its solver is compiled only once."""
    folder = _ROOT / "build" / commit
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder
