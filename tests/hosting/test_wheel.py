import re
import shutil
import subprocess
import sys
import zipfile
from fnmatch import filter as matching
from pathlib import Path

ROOT = Path(__file__).parents[2]


def copy_as_the_dockerfile_does(folder):
    folder.mkdir()
    allowed = (ROOT / "deploy/Dockerfile.dockerignore").read_text().split()
    for names in re.findall(r"(?m)^COPY ([^-].*) \S+$", (ROOT / "deploy/Dockerfile").read_text()):
        for name in names.split():
            assert f"!{name}" in allowed
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


def test_the_wheel_holds_every_file_that_a_site_needs(tmp_path):
    source = copy_as_the_dockerfile_does(tmp_path / "source")
    build = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        source,
    ]
    done = subprocess.run(build, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    files = (path for path in (ROOT / "src/turnpost").rglob("*") if path.is_file())
    sources = {str(path.relative_to(ROOT / "src")) for path in files if path.suffix != ".pyc"}
    assert sources - packed == set()
    for pattern in (
        "*/migrations/versions/0001_*.py",
        "*/domain/barenpark/components.json",
        "*/domain/kanban_ev/components.json",
        "*/docs/barenpark.md",
        "*/docs/kanban-ev.md",
        "*/mail/outgoing/templates/*",
        "*/web/templates/*.html",
        "*/web/static/*.css",
        "*/web/static/*.js",
    ):
        assert matching(packed, pattern), pattern
