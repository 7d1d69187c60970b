import html
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.errors import Refusal
from leagues.clubs.services import save_club
from leagues.core.actors import COMMAND
from leagues.core.names import search_key
from leagues.events.services import entries, events
from leagues.former import wrappers
from leagues.models import Event, Import, League, OneTimeLink, Prize, SignUp, Team, Upload, Venue
from leagues.players.services.forgetting import forget, forget_player
from leagues.players.services.free_texts import KINDS, LOG, NOT_SEARCHED
from leagues.players.services.mentions import Survey
from leagues.players.services.merging import merge_players
from leagues.players.services.players import add_player, save_player
from leagues.standings.services.penalties import add_penalty
from leagues.teams.services import teams
from tests.factories import make_event, make_table
from tests.leagues.api.caller import Caller
from tests.leagues.pages import OpenPage, answer_to
from tests.leagues.players.test_merging_and_forgetting import everything_stored
from tests.leagues.ratings.past import evening

TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


def event_called(club, name, slug="night", **more):
    return Event.objects.create(club=club, name=name, slug=slug, date="2024-01-05", **more)


def key_of(player, text):
    return next(mention.key for mention in Survey(player).mentions if mention.text == text)


class ForgetPage(OpenPage):
    def __init__(self, response):
        super().__init__(response, "confirm")
        self.text = html.unescape(response.text)

    def erase(self, typed=()):
        return self.save(confirm=answer_to(self.text), **dict(typed))


def open_page(client, user, player):
    client.force_login(user)
    return ForgetPage(client.get(reverse("history:forget", args=[player.club.slug, player.pk])))


def test_every_text_field_is_searched_or_declared_safe():
    """Name a new one in `KINDS` or `NOT_SEARCHED` of players/services/free_texts.py."""
    covered = [f"{kind.model.__name__}.{kind.field}" for kind in (*KINDS, LOG)]
    covered += " ".join(NOT_SEARCHED.values()).split()
    fields = [
        f"{model.__name__}.{field.name}"
        for model in apps.get_app_config("leagues").get_models()
        for field in model._meta.fields
        if isinstance(field, (*TEXT_FIELDS, models.FileField)) and not field.choices
    ]
    assert sorted(covered) == sorted(fields)


@pytest.mark.slow
def test_the_name_leaves_every_searched_field_and_all_published_figures(club):
    name = "Zénó Quillfeather"
    event = evening(club, "zeno-quillfeather", [[5, 1]], [name, "Bea"], name=f"{name}s Cup")
    zeno = club.players.get(name=name)
    add_penalty(event.entries.first(), COMMAND, score=1, reason="Late")
    League.objects.create(club=club, slug="league").seasons.create(number=1)
    club.seasons.create(slug="summer")
    for model in (
        Team,
        Venue,
        Import,
        club.sources.model,
        club.decks.model,
        club.house_rules.model,
    ):
        model.objects.create(club=club)
    for model in (Prize, SignUp):
        model.objects.create(event=event, **({"place": 1} if model is Prize else {}))
    OneTimeLink.objects.create(club=club, expires_at=timezone.now() + timedelta(1))
    Upload.objects.create(club=club, file_name="quillfeather.csv", data=name.encode())
    for kind in KINDS:
        text = "zeno-quillfeather" if kind.is_address else name
        last = kind.rows(club.pk).last()
        value = [text] if kind.field == "categories" else text
        assert kind.rows(club.pk).filter(pk=last.pk).update(**{kind.field: value})

    report = forget(
        Survey(zeno), COMMAND, {each.key: each.without_name for each in Survey(zeno).mentions}
    )

    assert report.kept == []
    assert not [word for word in ("zénó", "zeno", "quill") if word in everything_stored()]


@pytest.mark.parametrize(
    ("members", "text", "likelihood", "proposal"),
    [
        (["Karl Maier"], "Karl Maiers Geburtstagsturnier", "sure", "Player # Geburtstagsturnier"),
        (["Kiss Béla"], "Emlékverseny Kiss Béláért", "sure", "Emlékverseny Player #"),
        (["Jörg Müller"], "Joerg_Mueller_Abend", "sure", "Player_#_Abend"),
        (["Karl Maier"], "KarlMaierCup", "sure", "Player # Cup"),
        (["Karl Maier", "Karl Ott"], "Karl Maier: Karl kocht", "sure", "Player #: Player # kocht"),
        (["Rosa", "Rosa Wolf"], "Rosa gegen Rosa Wolf", "sure", "Player # gegen Rosa Wolf"),
        (["Karl Maier"], "Maier-Pokal", "part_of_the_name", "Player #-Pokal"),
        (["Rosa", "Rosa Wolf"], "Rosa Wolf Memorial", "other_member", None),
        (["Anna Berger", "Anna Huber"], "Annas Abend", "other_member", None),
        (["Anna Berger", "Kurt Berger"], "K. Berger Cup", "other_member", None),
        (["Anna Berger", "Anna Berger"], "Anna Berger Cup", "other_member", None),
        (["Andrea", "Andreas Ott"], "Andreas Cup", "other_member", None),
        (["Martin"], "Martina Cup", "other_word", None),
    ],
)
def test_proposals(club, members, text, likelihood, proposal):
    player, *_ = [add_player(club, name, COMMAND) for name in members]
    event_called(club, text)
    (mention,) = Survey(player).mentions
    assert mention.verdict.likelihood == likelihood
    assert mention.proposal == (proposal or text).replace("#", str(player.pk))


def test_a_first_name_means_the_member_in_their_own_teams_only(club):
    event = make_event(club)
    anna, other = (add_player(club, name, COMMAND) for name in ("Anna Berger", "Anna Huber"))
    for player in (anna, other):
        entries.add_entry(event, [player.pk], COMMAND, team_name="Annas Asse")
    Team.objects.create(club=club, name="Annas Elf").signings.create(
        player=anna, joined="2024-01-01"
    )
    assert forget_player(anna, COMMAND).kept_texts == ["Annas Asse"]
    assert [entry.team_name for entry in event.entries.all()] == ["", "Annas Asse"]
    assert club.teams.get().name == f"Player {anna.pk} Elf"


def test_the_log_follows_each_choice_and_its_own_texts_are_listed(club):
    rosa, _ = (add_player(club, name, COMMAND) for name in ("Rosa", "Rosa Wolf"))
    make_event(club, name="Rosa Wolf Memorial", venue="Bei Rosa")
    teams.delete_venue(teams.save_venue(Venue(club=club, name="Rosas Keller"), COMMAND), COMMAND)
    assert [m.text for m in Survey(rosa).mentions if m.kind is LOG] == ["Rosas Keller"]
    forget(Survey(rosa), COMMAND, {key_of(rosa, "Bei Rosa"): "Im Garten"})
    logged = str(list(club.log.values()))
    assert "Im Garten" in logged
    assert logged.count("Rosa") == logged.count("Rosa Wolf Memorial") > 0


def test_a_name_that_is_one_of_kibitzs_own_words_leaves_the_log_whole(club):
    event = make_event(club, names=["Points", "Free"])
    before = list(event.log.values())
    for player in club.players.all():
        forget_player(player, COMMAND)
    assert list(event.log.values()) == before


def test_a_category_and_its_prizes_change_together(club):
    karl = add_player(club, "Karl Maier", COMMAND)
    pupil = save_player(
        add_player(club, "Bea", COMMAND), COMMAND, {"categories": ["Maiers Schule"]}
    )
    prize = Prize.objects.create(event=event_called(club, "Cup"), place=1, category="MAIERS SCHULE")
    forget(Survey(karl), COMMAND, {key_of(karl, "Maiers Schule"): "Schule"})
    pupil.refresh_from_db()
    prize.refresh_from_db()
    assert (pupil.categories, prize.category) == (["Schule"], "Schule")


def test_colliding_addresses_and_names_get_free_ones_within_their_length(club):
    karl = add_player(club, "Al Ott", COMMAND)
    label = f"player-{karl.pk}"
    for slug in (label, "al-ott", "ott-al", "al-ott-" + "x" * 53, "ott-al-" + "x" * 53):
        event_called(club, "Cup", slug)
    for name in ("Al Ott", "Ott Al"):
        Team.objects.create(club=club, name=name)
    forget_player(karl, COMMAND)
    long = f"{label}-{'x' * 60}"
    slugs = {label, f"{label}-2", f"{label}-3", long[:60], long[:58] + "-2"}
    assert {event.slug for event in club.events.all()} == slugs
    assert [team.name for team in club.teams.all()] == [f"Player {karl.pk}", f"Player {karl.pk} 2"]


@pytest.mark.parametrize(
    ("text", "typed", "code"),
    [
        ("karl-maier", "taken", "slug_taken"),
        ("karl-maier", "grüß gott", "bad_address"),
        ("Karl Maier Cup", " ", "text_needed"),
        ("Karl Maier Cup", "x" * 121, "text_too_long"),
    ],
)
def test_a_faulty_edit_is_refused_beside_its_text(club, text, typed, code):
    karl = add_player(club, "Karl Maier", COMMAND)
    event_called(club, "Karl Maier Cup", "karl-maier")
    event_called(club, "Other", "taken")
    with pytest.raises(Refusal) as refused:
        forget(Survey(karl), COMMAND, {key_of(karl, text): typed})
    assert (refused.value.code, refused.value.field) == (code, key_of(karl, text))


def test_an_earlier_name_is_found_where_it_is_spelt_out_and_then_in_any_form(club):
    anna, duplicate = (add_player(club, name, COMMAND) for name in ("Anna Größl", "Kiss Nusi"))
    save_player(anna, COMMAND, {"name": "Anna Huber"})
    merge_players(anna, duplicate, COMMAND)
    event_called(club, "Anna Größls Abend", "anna-groessl", venue="Kiss Nusinál")
    forget_player(anna, COMMAND)
    assert not [
        word for word in ("gross", "groess", "nusi") if word in search_key(everything_stored())
    ]


def test_an_earlier_first_name_is_not_claimed_from_another_member(club):
    anna = save_player(add_player(club, "Anna", COMMAND), COMMAND, {"name": "Anna Berger"})
    add_player(club, "Anna Huber", COMMAND)
    event_called(club, "Annas Abend", venue="Anna Berger, Bergerhof")
    kept = forget_player(anna, COMMAND).kept_texts
    assert kept == [f"Player {anna.pk}, Bergerhof", "Annas Abend"]


def test_the_page_keeps_what_was_typed_and_says_what_was_kept(club, director, client):
    rosa, _ = (add_player(club, name, COMMAND) for name in ("Rosa", "Rosa Wolf"))
    event = event_called(club, "Rosas Abend", "rosas-abend", venue="Bei Rosa")
    event_called(club, "Rosa Wolf Memorial", "memorial")
    name, slug, venue = (key_of(rosa, text) for text in (event.name, event.slug, event.venue))
    page = open_page(client, director, rosa)
    assert "This may mean another member: Rosa Wolf." in page.text

    page = ForgetPage(page.erase({name: "Herbstabend", slug: "memorial", f"do-{venue}": "keep"}))
    assert "The short name “memorial” is taken." in page.text
    done = page.erase({slug: "herbst"}).text

    event.refresh_from_db()
    assert (event.name, event.slug, event.venue) == ("Herbstabend", "herbst", "Bei Rosa")
    assert "2 texts were changed." in done
    assert "were kept: “Bei Rosa”, “Rosa Wolf Memorial”." in done


def test_a_text_that_changed_meanwhile_is_asked_about_again(club, director, client):
    karl = add_player(club, "Karl Maier", COMMAND)
    event = make_event(club, name="Maier Cup", venue="Bei Karl")
    page = open_page(client, director, karl)
    typed = {key_of(karl, "Maier Cup"): "Herbstcup", key_of(karl, "Bei Karl"): "Im Garten"}
    events.update_event(event, COMMAND, name="Maier Open")

    page = ForgetPage(page.erase(typed))

    assert not club.players.get().forgotten
    for words in ("Please check again", "New since you looked", "You typed “Herbstcup”"):
        assert words in page.text
    page.erase()
    event.refresh_from_db()
    assert (event.name, event.venue) == (f"Player {karl.pk} Open", "Im Garten")


@pytest.mark.slow
@pytest.mark.parametrize("meanwhile", ["text", "log", "member", "forgetting"])
def test_what_happens_between_the_survey_and_the_lock_is_not_missed(club, meanwhile):
    karl, bea = (add_player(club, name, COMMAND) for name in ("Karl Maier", "Bea Ott"))

    def leave_in_the_log(name):
        teams.delete_venue(teams.save_venue(Venue(club=club, name=name), COMMAND), COMMAND)

    leave_in_the_log("Bea Ott, Karl Maier")
    survey = Survey(karl)
    assert survey.still_holds()
    {
        "text": lambda: event_called(club, "Karl Maier Cup"),
        "log": lambda: leave_in_the_log("Bei Karl Maier"),
        "member": lambda: add_player(club, "Karl Ott", COMMAND),
        "forgetting": lambda: forget_player(bea, COMMAND),
    }[meanwhile]()
    assert not survey.still_holds()
    forget(survey, COMMAND, {})
    assert "maier" not in everything_stored()


@pytest.mark.slow
def test_only_an_owner_renames_the_club_and_only_by_choice(club, owner, director, client):
    karl = add_player(club, "Karl Maier", COMMAND)
    save_club(club, COMMAND, {"slug": "karl-maier"})
    key = key_of(karl, "karl-maier")
    assert "Only an owner" in open_page(client, director, karl).text
    with pytest.raises(Refusal, match="Only an owner"):
        forget(Survey(karl), director, {key: "runde"})
    assert Survey(karl).mentions[0].proposal == "karl-maier"
    done = open_page(client, owner, karl).erase({key: "runde", f"do-{key}": "change"})
    assert (done.status_code, done.request["PATH_INFO"].split("/")[3]) == (200, "runde")


def test_the_api_lists_takes_edits_and_reports_the_rest(club, director):
    karl = add_player(club, "Karl Maier", COMMAND)
    event_called(club, "Karl Maier Cup", venue="Bei Karl", description="Maier kocht")
    api, route = Caller(director), f"clubs/club/players/{karl.pk}/forget/"
    listed = api.get(route)
    assert [each["safe"] for each in listed["texts"]] == [True, False, False]
    edit = {"id": listed["texts"][1]["id"], "text": "Karls Garten"}
    for stale in ({"confirm": "0" * 32}, {"texts": [edit | {"id": "gone"}]}):
        assert api.post(route, stale, status=409)["code"] == "changed_since"
    answer = api.post(route, {"texts": [edit], "confirm": listed["fingerprint"]})
    assert [each["text"] for each in answer["changed"]] == [f"Player {karl.pk} Cup", "Karls Garten"]
    assert [each["text"] for each in answer["kept"]] == ["Karls Garten", "Maier kocht"]
    assert api.get(route)["texts"] == api.post(route, {"confirm": True})["kept"] == []


def test_a_merge_is_refused_in_its_preview(club, director, client):
    make_table(make_event(club, names=["Ann", "Anne"]))
    ann, anne, third = *club.players.all(), add_player(club, "Anni", COMMAND)
    client.force_login(director)
    page = client.get(reverse("history:merge", args=[club.slug, ann.pk]), {"duplicate": anne.pk})
    assert "so they are two people" in page.text
    assert "Merge them" not in page.text
    api, route = Caller(director), f"clubs/club/players/{third.pk}/merge/?duplicate={ann.pk}"
    assert api.get(route) == {"events": 1}
    save_player(ann, COMMAND, {"categories": [f"a{n}" for n in range(20)]})
    save_player(third, COMMAND, {"categories": ["b"]})
    assert api.get(route, status=400)["code"] == "bad_categories"


def test_the_released_list_of_mentions_still_names_each_row(club):
    karl = add_player(club, "Karl Maier", COMMAND)
    event = event_called(club, "Karl Maier Cup", venue="Bei Karl")
    (found,) = wrappers.mentions(karl)
    assert (found.row, found.field, found.after) == (event, "name", f"Player {karl.pk} Cup")
