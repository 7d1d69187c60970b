"""Routes that take a file and its options as one multipart form."""

import io
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from games.errors import Refusal
from games.messages import say
from leagues.api.base import ApiView
from leagues.api.parsing import StrictJsonParser
from leagues.api.shapes import Shape
from leagues.transfer.spreadsheets import limits


@extend_schema_field(OpenApiTypes.BINARY)
class File(serializers.FileField):
    pass


class UploadView(ApiView):
    parser_classes = [MultiPartParser]
    file: Any

    def read(self, query: Shape | None, body: Shape | None) -> None:
        """The part `file` becomes `self.file`, and the JSON of the part `options` `self.body`."""
        super().read(query, None)
        if body is None:
            return
        is_multipart = self.request.content_type.startswith(MultiPartParser.media_type)
        file = self.request.FILES.get("file") if is_multipart else None
        if file is None:
            message = say("no_file", "Send the file as the part “file” of a multipart form.")
            raise Refusal(message, "file")
        self.file = file
        if "options" not in body().fields:
            return
        given = self.request.data.get("options") or "{}"
        stream = io.BytesIO(
            given.encode() if isinstance(given, str) else given.read(limits.MEGABYTE)
        )
        options = type(body().fields["options"])
        self.body = options().run_validation(StrictJsonParser().parse(stream))
