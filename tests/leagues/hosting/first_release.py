"""A small database in the first release's schema, which every later release must open.

It was written by `python -m tests.leagues.hosting.first_release`.
Once a release is out, leave it as it is.
"""

import lzma
import tempfile
from pathlib import Path

from tests.processes import ROOT, Installation

FIXTURE = Path(__file__).with_name("first_release.sqlite3.xz")
CONTENT = """
from tests.factories import *
club = make_club("made-up", "Made-up Club")
make_staff(club, username="ann")
event = make_event(club, "points", "round_robin", ["Jörg", "Győző", "Zoë", "Ann"])
first, second = draw(event)
add_deal(first, {"scores": [7, 3]})
hand_in(second, totals=[2, 5])
draw(event)
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Installation(folder, PYTHONPATH=str(ROOT))
        site.python(CONTENT)
        FIXTURE.write_bytes(lzma.compress(Path(site.run("backup").stdout.strip()).read_bytes()))
    print(FIXTURE)
