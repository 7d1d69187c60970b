from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.players.services.players import add_player
from tests.factories import draw, entry_ids, hand_in, make_event
from tests.leagues.pages import OpenPage
from tests.leagues.personal.phones import phone_of, program_of, secret_of

NAMES = ["Ada", "Bo", "Cy", "Di"]
EVENT = "clubs/club/events/night/"


def test_it_shows_the_table_then_the_result_and_the_rating_of_a_private_event(club):
    event = make_event(club, format="swiss", names=["Ada", "Bo"], public=False)
    (card,) = draw(event)
    phone = phone_of("Ada")
    page = phone.get("/me/club/").text
    assert "Table 1" in page
    assert "<strong>Bo</strong>" in page
    hand_in(card, winners=[card.seats.get(entry__players__name="Ada").side])
    assert "Ada wins." in phone.get("/me/club/").text
    (rating,) = program_of("Ada").get("clubs/club/me/")["ratings"]
    assert (rating["game"], rating["wins"], rating["matches"]) == ("points", 1, 1)


def test_an_answer_excuses_from_the_round_that_it_was_given_for_and_no_other(club):
    event = make_event(club, format="keizer", names=NAMES)
    phone, address = phone_of("Ada"), f"/me/club/events/{event.pk}/rounds/1/answer/"
    assert "Will you play in round 1?" in phone.get("/me/club/").text
    phone.post(address, {"no": ""})
    draw(event)
    assert event.rounds.get().sit_outs.get(entry=entry_ids(event)[0]).kind == "rested"
    assert "already been drawn" in phone.post(address, {"no": ""}, follow=True).text
    assert not event.entries.filter(resting=True).exists()
    ada = program_of("Ada")
    ada.put(EVENT + "me/attendance/", {"coming": True})
    (own,) = ada.get("clubs/club/me/")["events"]
    assert (own["next_round"], own["coming"]) == (2, True)


def test_nobody_excuses_themselves_where_that_would_save_a_life(club):
    make_event(club, "schnapsen", "lives", NAMES)
    refused = program_of("Ada").put(EVENT + "me/attendance/", {"coming": False}, status=409)
    assert refused["code"] == "nothing_to_answer"


def test_only_the_challenger_calls_off_a_challenge_and_only_before_it_begins(club):
    options = {"seeding": "entry_order", "reach": 2}
    event = make_event(
        club, format="ladder", names=NAMES, format_options=options, self_report="confirm"
    )
    ada, bo, cy, _di = entry_ids(event)
    challenger, defender = program_of("Di"), program_of("Bo")
    assert challenger.get("clubs/club/me/")["events"][0]["defenders"] == [bo, cy]
    challenger.post(EVENT + "me/challenge/", {"defender": ada}, status=409)
    card = challenger.post(EVENT + "me/challenge/", {"defender": bo}, status=201)
    defender.write("POST", card, "call-off", status=409)
    assert challenger.write("POST", card, "call-off")["state"] == "void"
    card = challenger.post(EVENT + "me/challenge/", {"defender": bo})
    card = challenger.write("PUT", card, "deals/1", {"facts": {"scores": [0, 9]}})
    challenger.write("POST", card, "call-off", status=409)


def test_a_member_signs_up_waits_and_moves_up(club):
    event = make_event(club, format="swiss", sign_up="open", capacity=1)
    for name in NAMES[:2]:
        add_player(club, name, COMMAND)
    ada, bo = program_of("Ada"), phone_of("Bo")
    assert ada.post(EVENT + "me/sign-up/")["state"] == "entered"
    assert "Join the waiting list" in bo.get("/me/club/").text
    assert (
        "On the waiting list" in bo.post(f"/me/club/events/{event.pk}/sign-up/", follow=True).text
    )
    ada.delete(EVENT + "me/sign-up/")
    assert "You are entered." in bo.get("/me/club/").text
    assert [str(entry.players.get()) for entry in event.entries.all()] == ["Bo"]
    events.update_event(event, COMMAND, public=False)
    assert ada.get("clubs/club/me/")["sign_ups"] == []


def test_a_page_left_open_does_not_act_for_the_next_player_on_that_phone(club):
    event, phone = make_event(club, format="keizer", names=NAMES), phone_of("Ada")
    page = OpenPage(phone.get("/me/club/"), "acting")
    page.action = f"/me/club/events/{event.pk}/rounds/1/answer/"
    phone.get(f"/p/{secret_of('Bo')}/")
    assert "Nothing was saved" in page.save(no="").text
    assert not event.entries.filter(resting=True).exists()
