"""The web server: granian, with this process as the supervisor of its workers."""

import _thread
import asyncio
import errno
import multiprocessing
import os
import pkgutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

# A save waits this long for a busy thread after each of its queries. Python's own turn is 5 ms.
TURN_SECONDS = 0.0005
# A crowd of readers must not starve the task that works out what they are waiting for.
YIELD_TO_TASKS = 8


class Supervisor(MPServer):
    interrupt_signal: bool

    def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
        """Takes no lock, unlike granian's own: under make, a second signal interrupts the first."""
        if self.interrupt_signal:
            return
        self.interrupt_signal = True
        for worker in self.wrks:
            worker.interrupt_by_parent = True  # A terminal signals them too, which is no crash.
        _thread.start_new_thread(self.main_loop_interrupt.set, ())


def claim(host: str, port: int) -> str:
    """The address behind `host`, or an OSError in plain words if it cannot be listened on.

    granian shares ports, so left alone a second server would quietly take half the requests.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(
                f"Port {port} is already in use. Is Kibitz running in another window? "
                f"Stop it there, or choose another port with --port {port % 65535 + 1}."
            ) from error
        raise OSError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    return str(address[0])


def run(target: str, address: str, port: int, workers: int) -> None:
    """Serve the WSGI application `module:name` until interrupted."""
    # A fork would copy this process's threads and database connections in mid-use.
    multiprocessing.set_start_method("spawn", force=True)
    Supervisor(
        target,
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backpressure=4096,  # Counts idle connections too, and every phone in the hall keeps some.
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"level": "ERROR"}}},
    ).serve(target_loader=_load_in_worker)


def when_listening(address: str, port: int, then: Callable[[], None]) -> None:
    def wait() -> None:
        while True:
            try:
                socket.create_connection((address, port), timeout=1).close()
            except OSError:
                time.sleep(0.05)
            else:
                return then()

    threading.Thread(target=wait, daemon=True).start()


def _load_in_worker(target: str) -> Any:
    if hasattr(os, "nice"):
        os.nice(YIELD_TO_TASKS)
    threading.Thread(target=_exit_with_supervisor, daemon=True).start()
    sys.setswitchinterval(TURN_SECONDS)
    asyncio.get_event_loop().call_soon(_drop_surplus_signals_quietly)
    application = pkgutil.resolve_name(target)
    # The gateway imports models, which a new process can do only once that has set Django up.
    return pkgutil.resolve_name("leagues.hosting.gateway:Gateway")(application)


def _drop_surplus_signals_quietly() -> None:
    """One is enough to stop. Python prints a traceback for each that the loop has no room for."""
    signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)


def _exit_with_supervisor() -> None:
    """A killed supervisor cannot stop its workers, and they would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
