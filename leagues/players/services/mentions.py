"""The texts that may hold a member's name, each with a proposal for what to make of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, count

from django.utils import translation
from django.utils.text import slugify

from games.messages import say
from leagues.core.confirming import NeedsConfirmation, digest_of
from leagues.core.names import name_key
from leagues.core.versions import consistent_read
from leagues.models import ALL_TIME, Club, Player, Upload
from leagues.players.services.attribution import MEANT, Attribution, Likelihood, Verdict
from leagues.players.services.free_texts import (
    CATEGORY,
    CLUB_ADDRESS,
    CLUB_NAME,
    LOG,
    PAIR_NAME,
    PRIZE_CATEGORY,
    SEASON_ADDRESS,
    Kind,
)
from leagues.players.services.places import Place, Texts


@dataclass
class Mention:
    """One wording, in all the `places` that have it. The log's `copies` follow those."""

    kind: Kind
    places: list[Place]
    verdict: Verdict
    without_name: str = ""
    copies: list[Place] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.places[0].text

    @cached_property
    def key(self) -> str:
        """It changes with the text, so an edit never lands on words that nobody has seen."""
        first = self.places[0]
        return digest_of([self.kind.code, first.text, first.is_own, first.is_address])[:16]

    @property
    def is_for_owners(self) -> bool:
        return self.kind in (CLUB_NAME, CLUB_ADDRESS)

    @property
    def is_safe(self) -> bool:
        """Whether it may be changed with nobody looking."""
        return self.verdict.likelihood is Likelihood.SURE and not self.is_for_owners

    @property
    def proposal(self) -> str:
        is_meant = self.verdict.likelihood in MEANT and not self.is_for_owners
        return self.without_name if is_meant else self.text


class Taken:
    """The texts that must not be given to a second row."""

    def __init__(self, places: list[Place]) -> None:
        self.keys = {_identity(place, place.text) for place in places if place.kind is not LOG}
        self.keys.add((SEASON_ADDRESS, (), ALL_TIME))

    def claim(self, mention: Mention, text: str) -> bool:
        if mention.kind is CLUB_ADDRESS:
            return not Club.objects.filter(slug=text).exists()
        if mention.kind.unique_among is None:
            return True
        wanted = {_identity(place, text) for place in mention.places}
        wanted -= {_identity(place, place.text) for place in mention.places}
        if wanted & self.keys:
            return False
        self.keys |= wanted
        return True


class Survey:
    """All that forgetting one player would touch."""

    def __init__(self, player: Player) -> None:
        self.player = player
        with translation.override(player.club.language):
            self.label = Player(pk=player.pk, forgotten=True).label(public=True)
        self.name = player.name
        with consistent_read():
            self.members = self._read_members()
            self.texts = Texts(player)
            self.places = [] if player.forgotten else [*self.texts.stored, *self.texts.logged]
            self.attribution = Attribution(player, (place.text for place in self.places))
            self.uploads = self._read_uploads()
        self.mentions = self._gather()
        taken = Taken(self.places)
        for mention in self.mentions:
            free = (each for each in self._rewordings(mention) if taken.claim(mention, each))
            mention.without_name = next(free)

    @property
    def question(self) -> NeedsConfirmation:
        texts = [
            (each.key, each.proposal, [place.pk for place in each.places if place.kind is not LOG])
            for each in self.mentions
        ]
        basis = [texts, [upload.pk for upload in self.uploads]]
        note = say("changed_since", "Something has changed since you looked. Please check again.")
        return NeedsConfirmation([], note=note, basis=basis)

    def still_holds(self) -> bool:
        """Far quicker than a new survey of a long log, so it can be asked under the lock."""
        added = self.texts.logged_since()
        return (
            added is not None
            and self.name == self.player.name
            and not any(self.attribution.verdict(place.text, place.is_own) for place in added)
            and (self.members, self.uploads) == (self._read_members(), self._read_uploads())
        )

    def _read_members(self) -> list[tuple[int, str, bool]]:
        return list(self.player.club.players.order_by("pk").values_list("pk", "name", "forgotten"))

    def _read_uploads(self) -> list[Upload]:
        return list(self.player.club.uploads.defer("data").order_by("pk"))

    def _gather(self) -> list[Mention]:
        verdict_on = cache(self.attribution.verdict)
        mentions: dict[object, Mention] = {}
        originals: dict[tuple[str, bool], list[Mention]] = defaultdict(list)
        for place in self.places:  # The log comes last.
            if not (verdict := verdict_on(place.text, place.is_own)):
                continue
            same = originals[place.text, place.is_address]
            if place.kind is LOG and same:
                nearest = max(same, key=lambda each: each.places[0].is_own == place.is_own)
                nearest.copies.append(place)
                continue
            kind = _asked_as(place)
            wording = name_key(place.text) if kind is CATEGORY else place.text
            group = (kind, wording, place.is_own, place.is_address)
            mention = mentions.setdefault(group, Mention(kind, [], verdict))
            mention.places.append(place)
            if kind is not LOG:
                same.append(mention)
        order = list(Likelihood)
        return sorted(mentions.values(), key=lambda each: order.index(each.verdict.likelihood))

    def _rewordings(self, mention: Mention) -> Iterator[str]:
        """The text with "Player 12" for the name, and then the same with a number added."""
        first = mention.places[0]
        if mention.kind is PAIR_NAME and first.is_own and mention.verdict.likelihood in MEANT:
            yield ""  # The entry then goes by its players.
        has_underscores = "_" in first.text and " " not in first.text
        space = "-" if first.is_address else "_" if has_underscores else " "
        label = slugify(self.label) if first.is_address else self.label.replace(" ", space)
        text = first.text
        for hit in reversed(mention.verdict.hits):
            before, after = text[: hit.start], text[hit.end :]
            text = (
                before + space * before[-1:].isalnum() + label + space * after[:1].isalnum() + after
            )
        for number in chain([""], (f"{space}{n}" for n in count(2))):
            yield text[: mention.kind.longest - len(number)].rstrip(space) + number


def _asked_as(place: Place) -> Kind:
    return CATEGORY if place.kind is PRIZE_CATEGORY else place.kind


def _identity(place: Place, text: str) -> tuple[Kind, tuple[object, ...], str]:
    return _asked_as(place), place.scope, name_key(text)
