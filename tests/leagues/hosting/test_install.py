"""Kibitz installed away from the checkout, into a new virtual environment."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.processes import ROOT, Installation

pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_source(source):
    """What a clone would hold, with uncommitted work but no compiled translations."""
    listed = run("git", "ls-files", "--cached", "--others", "-X", ".gitignore", cwd=ROOT)
    for path in [ROOT / name for name in listed.splitlines()]:
        if path.exists():
            copy = source / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # By way of the source archive.
    return next(source.glob("dist/*.whl"))


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_kibitz_serves_its_pages_styles_and_translations(tmp_path, package):
    source, programs = tmp_path / "source", tmp_path / "venv" / "bin"
    copy_source(source)
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    pins = ["-c", ROOT / "constraints.txt"]
    run(programs / "pip", "install", "--no-compile", *pins, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    with Installation(tmp_path / "site", command=[programs / "kibitz"]) as site:
        link = re.search(r"/account/\w+/", site.serve().output)[0]
        status, _, page = site.request("GET", link)
        assert status == 200
        assert b"Create the first account" in page
        files = re.findall(r'"(/static/[^"]+)"', page.decode())
        assert any(".css" in path for path in files)
        assert {site.request("GET", path)[0] for path in files} == {200}
        status, _, german = site.request("GET", link, headers={"Accept-Language": "de"})
        assert status == 200
        assert b"Create the first account" not in german
