"""Keeping the broker's queues short while their workers are away."""

from typing import Any

from celery.beat import Scheduler

from leagues.celery import app

LONGEST_BACKLOG = 100


def has_room(queue: str) -> bool:
    """Messages expire only when a worker takes them, so repeats must stop by themselves."""
    with app.connection_for_write() as connection:
        declared: Any = app.amqp.queues[queue](connection.default_channel).queue_declare()
    return bool(declared.message_count < LONGEST_BACKLOG)


class Beat(Scheduler):
    """Keeps no schedule file, and sends no sweep into a backlog."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            is_wanted = has_room(app.conf.task_default_queue)
        except Exception:  # Sending will fail too, and Celery then says why.
            is_wanted = True
        if is_wanted:
            super().apply_entry(entry, producer)
