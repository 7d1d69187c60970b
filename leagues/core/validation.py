"""Getting a row ready to save: its changes, and Django's field checks as refusals."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ObjectDoesNotExist, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.http import Http404

from games.errors import Conflict, Refusal
from games.messages import say


def check_model(row: Model, exclude: tuple[str, ...] = ()) -> None:
    """SQLite ignores `max_length`, so lengths are checked here for both databases."""
    unchecked = {field.name for field in row._meta.fields if not field.editable}
    try:
        row.full_clean(unchecked | set(exclude), validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        name, (reason, *_) = next(iter(error.message_dict.items()))
        if name == NON_FIELD_ERRORS:
            raise Refusal(say("invalid", "%(reason)s", reason=reason)) from error
        label = str(getattr(row._meta.get_field(name), "verbose_name", name))
        message = say("invalid", "%(label)s: %(reason)s", label=label, reason=reason)
        raise Refusal(message, name) from error


def apply_changes(row: Model, changes: Mapping[str, Any] | None) -> None:
    """Inside a transaction: lock a stored row, read it afresh, and set the `changes` on it.

    Without `changes`, the row is left as the caller made it.
    """
    if changes is not None and row.pk:
        try:
            row.refresh_from_db(
                from_queryset=type(row)._default_manager.select_for_update(no_key=True)
            )
        except ObjectDoesNotExist as error:
            raise Http404 from error
    for name, value in (changes or {}).items():
        setattr(row, name, value)


@contextmanager
def unique_slug(row: Any) -> Iterator[None]:
    """A transaction that saves the row. Only the database can say that its short name is free."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        message = say("slug_taken", "The short name “%(slug)s” is taken.", slug=row.slug)
        raise Conflict(message, "slug") from error
