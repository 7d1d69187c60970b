"""PostgreSQL and Redis servers of a test's own, which it is free to stop, freeze and wipe.

`python -m tests.servers COMMAND...` runs a command with DATABASE_URL on a throwaway PostgreSQL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.processes import Process, eventually, free_port


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    assert found, f"These tests need {name}. Install PostgreSQL and Redis."
    return found


class Server:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kibitz-server-"))
        self.port = free_port()
        self.create()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def create(self):
        pass


class Postgres(Server):
    # Only the processes are ever killed, never the machine, so the disk need not be flushed.
    fsync = "off"

    def create(self):
        self.owner = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.owner["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        options = ["--username=kibitz", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"]
        subprocess.run(
            [_program("initdb"), "data", *options], check=True, capture_output=True, **self.owner
        )

    def start(self):
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-c", f"fsync={self.fsync}"]
        command = [_program("postgres"), "-D", "data", *options]
        self.process = Process(command, self.folder / "log", **self.owner)
        eventually(self._answers)

    def crash(self):
        """An immediate shutdown: the next start has to recover from the write-ahead log."""
        self.process.popen.send_signal(signal.SIGQUIT)
        self.process.popen.wait()

    def url(self, database="postgres"):
        return f"postgres://kibitz@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"kibitz_{os.urandom(4).hex()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        assert self.process.popen.poll() is None, self.process.output
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        command = [_program("redis-server"), *options]
        self.process = Process(command, self.folder / "log", cwd=self.folder)
        eventually(lambda: socket.create_connection(("127.0.0.1", self.port)).close() is None)

    def crash(self):
        self.process.kill()

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"


if __name__ == "__main__":
    with Postgres() as postgres:
        environment = {**os.environ, "DATABASE_URL": postgres.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
