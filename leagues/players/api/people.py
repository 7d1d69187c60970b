"""Merging and forgetting players. To hide one, change the player's `hidden`."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import say
from leagues.api.base import operation
from leagues.api.fields import LARGEST_ID, Id, ListOf, Text, numbers, texts
from leagues.api.shapes import Input, Json, Output
from leagues.models import Player, Role
from leagues.players import display
from leagues.players.api.players import PLAYER, OnePlayer, PublicPlayer
from leagues.players.services.attribution import Likelihood
from leagues.players.services.forgetting import forget
from leagues.players.services.free_texts import LONGEST_LOGGED
from leagues.players.services.mentions import Mention, Survey
from leagues.players.services.merging import check_merge, merge_players
from leagues.players.services.players import events_of
from leagues.players.services.rewording import Wording


class Duplicate(Input):
    duplicate = Id(help_text="The player who is deleted, and whose results move.")


class KeptPlayer(PublicPlayer):
    pass


class DuplicateQuery(out.Serializer[Json]):
    duplicate = out.IntegerField(min_value=1, max_value=LARGEST_ID)


class MergePreview(Output):
    events = out.IntegerField(help_text="How many events the duplicate's results come from.")


class NamingText(Output):
    id = out.CharField(help_text="It changes when the text does.")
    kind = out.CharField(help_text="Such as `event.name`.")
    text = out.CharField()


class ProposedText(NamingText):
    kind_in_words = out.CharField()
    where = out.CharField()
    likelihood = out.ChoiceField([each.value for each in Likelihood])
    other_members = numbers(help_text="Who may be meant instead.")
    without_name = out.CharField()
    proposal = out.CharField(help_text="`without_name`, or `text` if it is better kept.")
    safe = out.BooleanField(help_text="Whether it changes even if it is not sent.")


class ForgettingPreview(Output):
    uploads = texts(help_text="The names of waiting files, which are thrown away.")
    texts = ProposedText(many=True)
    namesakes = numbers(help_text="Other members whose name holds this one. They keep it.")
    fingerprint = out.CharField(help_text="To send as `confirm`.")


class EditedText(Input):
    id = Text(32)
    text = Text(
        2 * LONGEST_LOGGED,
        allow_blank=True,
        trim_whitespace=False,
        help_text="The same text keeps it.",
    )


@extend_schema_field({"anyOf": [{"type": "string", "maxLength": 32}, {"enum": [True]}]})
class Confirmation(Text):
    def to_internal_value(self, data: Any) -> Any:
        return data if data is True else super().to_internal_value(data)

    def run_validators(self, value: Any) -> None:
        if value is not True:
            super().run_validators(value)


class Forgetting(Input):
    texts = ListOf(EditedText(), required=False)
    confirm = Confirmation(
        32, required=False, help_text="Refuse unless the list still has this `fingerprint`."
    )


class ForgottenPlayer(KeptPlayer):
    changed = NamingText(many=True, help_text="As they now read.")
    kept = NamingText(many=True, help_text="These may still hold the name.")


class MergePlayerView(OnePlayer, at=PLAYER + "merge/"):
    @operation("Check a merge", MergePreview, query=DuplicateQuery, role=Role.DIRECTOR)
    def get(self) -> Json:
        """Refuses as the merge would, and changes nothing."""
        duplicate = self._duplicate(self.query["duplicate"])
        check_merge(self.player, duplicate)
        return {"events": events_of(duplicate).count()}

    @operation("Merge a duplicate into a player", KeptPlayer, body=Duplicate, role=Role.DIRECTOR)
    def post(self) -> Player:
        return merge_players(self.player, self._duplicate(self.body["duplicate"]), self.user)

    def _duplicate(self, pk: int) -> Player:
        if duplicate := self.club.players.filter(pk=pk).first():
            return duplicate
        raise Refusal(say("unknown_player", "The club has no such player."), "duplicate")


class ForgetPlayerView(OnePlayer, at=PLAYER + "forget/"):
    @operation("List the texts that may hold a name", ForgettingPreview, role=Role.DIRECTOR)
    def get(self) -> Json:
        survey = Survey(self.player)
        return {
            "texts": [_proposed(mention) for mention in survey.mentions],
            "uploads": [upload.file_name for upload in survey.uploads],
            "namesakes": [member.pk for member in survey.attribution.namesakes()],
            "fingerprint": survey.question.fingerprint,
        }

    @operation(
        "Erase a player's name for good", ForgottenPlayer, body=Forgetting, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        """A text that is not sent changes only if it is `safe`. An error's `field` is its `id`."""
        edits = {each["id"]: each["text"] for each in self.body.get("texts", ())}
        report = forget(
            Survey(self.player), self.user, edits, confirm=self.body.get("confirm", True)
        )
        return {
            "id": self.player.pk,
            "name": str(self.player),
            "changed": [_text(each) for each in report.changed],
            "kept": [_text(each) for each in report.kept],
        }


def _text(wording: Wording) -> Json:
    mention, text = wording
    return {"id": mention.key, "kind": mention.kind.code, "text": text}


def _proposed(mention: Mention) -> Json:
    return _text((mention, mention.text)) | {
        "kind_in_words": str(mention.kind.label),
        "where": display.whereabouts(mention),
        "likelihood": mention.verdict.likelihood.value,
        "other_members": [member.pk for member in mention.verdict.others],
        "without_name": mention.without_name,
        "proposal": mention.proposal,
        "safe": mention.is_safe,
    }
