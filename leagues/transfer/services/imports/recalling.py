"""Recognising a spreadsheet that the club has imported before, whatever its file is called."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from games.errors import Refusal
from games.messages import Message, say
from leagues.models import Club, Event, Import, ImportedMatch, SheetKind, Source
from leagues.players.services.former_names import name_digest
from leagues.transfer.services.imports import readings, repeats
from leagues.transfer.services.imports.earlier import Batch
from leagues.transfer.services.imports.sources import LASTING_TARGET, slugs_of, target_of
from leagues.transfer.services.imports.spreadsheets import open_spreadsheet
from leagues.transfer.services.imports.target import Target, unsplit
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.grid import Grid, read_grid
from leagues.transfer.spreadsheets.results import read_matches

MOST_SOURCES_TRIED = 100
MOST_READ_IN_FULL = 3


@dataclass(frozen=True)
class Recalled:
    """What was given, with its gaps filled from last time. A `notice` says if that happened."""

    choices: Choices
    target: Target | None
    notice: Message | None = None


@dataclass(frozen=True)
class _Trial:
    """The file as one source would read it. `rows` and `headings` are the shares it has of them."""

    source: Source
    grid: Grid
    choices: Choices
    rows: float
    headings: float


def recall(club: Club, kind: str, data: bytes, choices: Choices, target: Target | None) -> Recalled:
    """Without a `target`, results get the one they had, if the sheet says enough about that."""
    if club.pk is None:
        return Recalled(choices, target)
    upload = _Upload(club, kind, data, choices)
    trials = [each for each in upload.trials() if each.rows or each.headings >= 1 / 2]
    trials.sort(key=lambda each: (not _goes_to(each.source, target), -each.rows))
    for trial in trials:
        if trial.rows >= 1 / 3 and (trial.headings >= 1 / 2 or not trial.source.headings):
            return _as_before(trial, target, grown=True)
    # Saved in another way, its rows look different and its matches do not.
    for trial in trials[:MOST_READ_IN_FULL]:
        if upload.continues(trial.choices, list(trial.source.imports.all())):
            return _as_before(trial, target, grown=True)
    if former := upload.target_of_import_without_source():
        return Recalled(choices, _merged(Source(slug=former.slug), former, target, grown=True))
    for trial in trials:
        if trial.headings == 1 and (target is None or _goes_to(trial.source, target)):
            return _as_before(trial, target, grown=False)
    return Recalled(choices, target)


class _Upload:
    def __init__(self, club: Club, kind: str, data: bytes, given: Choices) -> None:
        self.club, self.kind, self.data, self.given = club, kind, data, given
        self.grid = cache(self._grid)

    def _grid(self, sheet: str | None, encoding: str | None, delimiter: str | None) -> Grid | None:
        chosen = replace(self.given, sheet=sheet, encoding=encoding, delimiter=delimiter)
        with suppress(Refusal):
            return read_grid(self.data, chosen)
        return None

    def trials(self) -> Iterator[_Trial]:
        sources = self.club.sources.filter(kind=self.kind).select_related("event")
        for source in sources[:MOST_SOURCES_TRIED]:
            # The file may have been saved in another way since, so the kept way must prove itself.
            ways = [trial for way in self._ways(source) if (trial := self._try(source, *way))]
            if ways:
                yield max(ways, key=lambda each: (each.rows, each.headings))

    def _ways(self, source: Source) -> Iterator[tuple[str | None, str | None, str | None]]:
        given = self.given
        plain = self.grid(given.sheet, given.encoding, given.delimiter)
        titles = plain.sheets if plain else ()
        sheet = next((t for t in titles if name_digest(self.club, t) == source.sheet), None)
        encoding = source.settings.get("encoding") if isinstance(source.settings, dict) else None
        delimiter = readings.settings_of(source, readings.LASTING).get("delimiter")
        if titles or not isinstance(encoding, str):
            encoding = None
        yield given.sheet or sheet, given.encoding or encoding, given.delimiter or delimiter
        yield given.sheet, given.encoding, given.delimiter

    def _try(
        self, source: Source, sheet: str | None, encoding: str | None, delimiter: str | None
    ) -> _Trial | None:
        grid = self.grid(sheet, encoding, delimiter)
        if grid is None:
            return None
        given = replace(self.given, sheet=sheet, encoding=encoding, delimiter=delimiter)
        return _Trial(
            source,
            grid,
            readings.recall_reading(source, grid, given),
            readings.share_of_rows(source, grid),
            readings.find_headings(source, grid)[1],
        )

    def digests(self, choices: Choices) -> list[tuple[str, ...]]:
        with suppress(Refusal):
            sheet = open_spreadsheet(self.kind, self.data, "", replace(choices, names={}))
            matches = read_matches(sheet.table, sheet.roles, sheet.choices).matches
            return [repeats.Candidate(each, repeats.digest(each)).digests for each in matches]
        return []

    def continues(self, choices: Choices, imports: list[Import]) -> bool:
        known = dict(ImportedMatch.objects.filter(source__in=imports).values_list("pk", "digest"))
        return bool(known) and _is_later_state(self.digests(choices), known)

    def target_of_import_without_source(self) -> Target | None:
        """Release 1.0 kept no sources, but the slugs of its events show how it split a sheet."""
        imports = self.club.imports.filter(kind=SheetKind.RESULTS, sources=None)
        if self.kind != SheetKind.RESULTS or not imports.exists():
            return None
        sheet = self.digests(self.given)
        for record in imports[:MOST_SOURCES_TRIED] if sheet else ():
            known = dict(record.matches.values_list("pk", "digest"))
            if known and _is_later_state(sheet, known):
                return _target_of_events(record)
        return None


def _is_later_state(sheet: list[tuple[str, ...]], known: dict[int, str]) -> bool:
    forms = Counter(form for each in sheet for form in each)
    return bool(sheet) and Batch(None, digests=known).is_continued_by(forms, len(sheet))


def _target_of_events(record: Import) -> Target:
    events = list(Event.objects.filter(pk__in=record.matches.values("scorecard__event")))
    last = max(events, key=lambda event: event.date)
    slug, split = unsplit(last.slug)
    period = last.slug.removeprefix(f"{slug}-")
    # One event called "league-2024" is likelier named by hand than split by year.
    if not split or not last.name.endswith(f" {period}") or (split == "year" and not events[1:]):
        return Target(last.slug, last.name)
    name = last.name.removesuffix(f" {period}")
    lowest_wins = last.game == "points" and last.rules.lowest_wins
    return Target(slug, name, last.game, last.preset, lowest_wins, split)


def _goes_to(source: Source, target: Target | None) -> bool:
    if target is None:
        return False
    if target.slug in (source.slug, source.event and source.event.slug):
        return True
    # A slug that it once had, unless another event has been given that since.
    was_its_own = bool(source.pk) and name_digest(source.club, target.slug) in slugs_of(source)
    return was_its_own and not source.club.events.filter(slug=target.slug).exists()


def _as_before(trial: _Trial, target: Target | None, *, grown: bool) -> Recalled:
    source = trial.source
    last = source.imports.first()
    about = {"file": last.file_name if last else "–", "day": str(source.used_at.date())}
    notice = (
        say(
            "sheet_recognised",
            "This sheet was imported before (“%(file)s”, %(day)s), and is read in the same way.",
            **about,
        )
        if grown
        else say(
            "headings_recognised",
            "This sheet has the headings of “%(file)s” (%(day)s), and is read in the same way.",
            **about,
        )
    )
    if source.kind == SheetKind.RESULTS:
        target = _merged(source, target_of(source), target, grown=grown)
    return Recalled(trial.choices, target, notice)


def _merged(source: Source, before: Target, given: Target | None, *, grown: bool) -> Target:
    if given is None:
        # Other matches under the same headings may well be meant for an event of their own.
        return before if grown or before.split else replace(before, slug="", name="")
    is_one_period = bool(before.split) and unsplit(given.slug) == (before.slug, before.split)
    if not (_goes_to(source, given) or (grown and is_one_period and not given.split)):
        return replace(given, source=source.pk)
    filled = {name: getattr(given, name) or getattr(before, name) for name in LASTING_TARGET}
    slug = before.slug or given.slug
    name = (given.name if slug == given.slug else "") or before.name
    return replace(given, slug=slug, name=name, source=source.pk, **filled)
