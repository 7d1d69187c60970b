"""How long saving a deal takes while Redis is well, frozen and gone. Needs redis-server."""

import signal
import statistics
import tempfile

from tests.night import Night
from tests.processes import Installation
from tests.servers import Redis

SAVES = 50


def measure(night: Night, state: str) -> None:
    night.waits.clear()
    night.play(SAVES)
    median, longest = statistics.median(night.waits) * 1000, max(night.waits) * 1000
    print(f"Redis {state:8} median {median:5.0f} ms, longest {longest:5.0f} ms")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Redis() as redis,
        Installation(folder, CELERY_BROKER_URL=redis.url()) as site,
    ):
        site.serve()
        night = Night(site, site.add_superuser("bench"))
        night.play()
        measure(night, "well")
        redis.process.signal_all(signal.SIGSTOP)
        measure(night, "frozen")
        redis.crash()
        measure(night, "gone")


if __name__ == "__main__":
    main()
