import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

from tests.services import ROOT


def test_the_wheel_is_small_enough_and_works_without_the_checkout(installation, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "--target=wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 90e6
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(unpacked := tmp_path / "unpacked")

    monkeypatch.chdir(tmp_path)
    installation.environment["PYTHONPATH"] = str(unpacked)
    where = installation.run("shell", "--no-imports", "--command", "print(__import__('analytics').__file__)")
    assert Path(where.strip()).is_relative_to(unpacked)
    _, link = installation.serve("demo")
    site = link.partition("/sign-in/")[0]
    assert b"Sign in" in urlopen(site).read()
    assert urlopen(f"{site}/static/vendor/htmx.min.js").status == 200
