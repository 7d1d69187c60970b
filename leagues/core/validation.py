"""Django's own field checks, reported as refusals."""

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model

from games.errors import Refusal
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
