"""Usual headings, without accents. They are hints, which the cells must bear out."""

import re
from enum import Enum, auto
from functools import lru_cache

from leagues.core.names import search_key


class Topic(Enum):
    UNKNOWN = auto()
    DATE = auto()
    MATCH = auto()
    NAME = auto()
    TEAM = auto()
    PARTNER = auto()
    OPPONENT = auto()
    WINNER = auto()
    SCORE = auto()
    TOTAL = auto()
    OTHER = auto()


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUMS = _set(
    "total totals subtotal sum summe summen gesamt gesamtsumme zwischensumme insgesamt endstand "
    "zwischenstand gesamtpunkte gesamtergebnis osszesen osszeg osszes ossz osszpont osszpontszam "
    "mindosszesen vegosszeg reszosszeg σ ∑ totale totali totaux totaal celkem soucet suma razem"
)
STATISTICS = _set(
    "average avg mean median durchschnitt schnitt mittelwert atlag ave ø media moyenne promedio"
    " gemiddelde prumer"
)
SCORES = _set(
    "score scores points point pts pt result results goals punkte punkt pkt punktzahl punktestand "
    "spielpunkte ergebnis resultat tore augen pont pontok pontszam pontszama pontja pontjai "
    "eredmeny eredmenye vegeredmeny punti punteggio risultato puntos resultado punten uitslag "
    "skore vysledek punkty wynik pontos"
)
NUMBERING = _set("# no nr num number nummer id lfd index sorszam ssz szam szama azonosito")
PEOPLE = _set(
    "name names player players person member participant who spieler spielerin spielername "
    "teilnehmer teilnehmerin mitglied nev neve jatekos jatekosok versenyzo resztvevo giocatore "
    "giocatori "
    "nome joueur joueurs nom jugador jugadores nombre speler spelers naam hrac hraci jmeno gracz "
    "jogador"
)
FIRST_NAMES = _set("firstname forename givenname vorname keresztnev utonev prenom voornaam imie")
SURNAMES = _set(
    "lastname surname familyname nachname familienname zuname vezeteknev csaladnev cognome "
    "apellido apellidos achternaam prijmeni nazwisko"
)
CATEGORIES = _set("category categories kategorie kategorien klasse kategoria")
WINS = _set("games wins sets spiele siege gyozelem")
LOSERS = _set("loser verlierer vesztes")
PLACES = _set("place rank position platz rang platzierung hely helyezes")
# Beside the scores proper, a sheet may have league points.
PLAINEST_SCORES = ("score", "goals", "tore", "augen", "points", "punkte", "pont")
TEAMS = _set("team side pair mannschaft paar seite csapat paros oldal")
# The first topic that has one of a heading's words is the heading's.
TOPICS = {
    Topic.OTHER: STATISTICS
    | CATEGORIES
    | _set(
        "note notes comment comments remark remarks location venue place rank position seat "
        "dealer trump trumps bid bids called tricks stake stakes pot fee duration minutes time "
        "weekday check checksum diff difference margin rating elo count games hands wins "
        "losses running cumulative balance multiplier kontra email mail phone club age "
        "notiz notizen bemerkung bemerkungen anmerkung kommentar ort platz rang platzierung "
        "geber trumpf ansage stiche einsatz dauer zeit uhrzeit wochentag kontrolle probe "
        "differenz anzahl spiele siege saldo spielwert bock faktor verein telefon "
        "megjegyzes helyszin hely helyezes oszto adu tet ido idotartam ellenorzes "
        "kulonbseg egyenleg szorzo klub target limit lead cum cumul ziel kum kumuliert vorsprung"
    ),
    Topic.TOTAL: SUMS,
    Topic.SCORE: SCORES,
    Topic.DATE: _set(
        "date datum dated when timestamp datetime spieldatum idopont kelt mikor fecha"
    ),
    Topic.PARTNER: _set(
        "partner partnerin teammate mitspieler tars partnere compagno partenaire companero"
    ),
    Topic.OPPONENT: _set(
        "opponent opponents opp gegner gegnerin ellenfel avversario adversaire oponente "
        "tegenstander souper"
    ),
    Topic.WINNER: _set(
        "winner sieger siegerin gewinner gyoztes nyertes vincitore vainqueur gagnant ganador "
        "winnaar vitez"
    ),
    Topic.NAME: PEOPLE | FIRST_NAMES | SURNAMES | LOSERS,
    Topic.TEAM: TEAMS
    | _set(
        "home away visitor visitors guest white black heim gast auswarts heimmannschaft "
        "gastmannschaft weiss schwarz hazai vendeg vilagos sotet"
    ),
    Topic.MATCH: NUMBERING
    | _set(
        "match game hand deal round rnd table board session scorecard event tournament season "
        "week year day night spiel partie runde tisch spieltag spielnr spielnummer durchgang "
        "turnier saison woche jahr tag abend serie jatek jatszma meccs merkozes parti kor fordulo "
        "asztal leosztas osztas verseny szezon het ev nap month monat honap "
        "partita turno tavolo manche partida ronda mesa ronde tafel kolo stul"
    ),
}
FILLERS = _set("of the for der des von a az")
# Labels of rows below a column per player. Elsewhere Max is a name.
SUMMARIES = (
    SUMS
    | STATISTICS
    | _set(
        "max min maximum minimum best worst highest lowest wins won losses rank place position "
        "count "
        "games hands played difference balance platz rang siege anzahl spiele differenz saldo "
        "helyezes gyozelem gyozelmek egyenleg"
    )
)


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    return tuple(re.findall(r"[^\W\d_]+|\d+|[#∑]", search_key(spaced)))


@lru_cache(maxsize=16384)
def topic(heading: str) -> Topic:
    found = {*words(heading), "".join(words(heading))}
    if found & {"name", "neve"} and found & TOPICS[Topic.MATCH] and not found & {"player"}:
        return Topic.MATCH
    for candidate, known in TOPICS.items():
        if found & known:
            return candidate
    # German runs words together, as in Heimpunkte.
    joined = "".join(word for word in words(heading) if word.isalpha())
    return Topic.SCORE if joined.endswith(("punkte", "pontszam")) else Topic.UNKNOWN


def is_all_known(heading: str) -> bool:
    """False for a name that merely holds such a word, like Doris Day or Anna Platz."""
    unknown = [
        word
        for word in words(heading)
        if word.isalpha() and len(word) > 1 and word not in FILLERS and topic(word) is Topic.UNKNOWN
    ]
    joined = "".join(word for word in words(heading) if word.isalpha())
    return not unknown or topic(joined) is not Topic.UNKNOWN


def qualifier(heading: str) -> frozenset[str]:
    """What ties a score column to a name column: the 1 of Team 1, the Home of Home score."""
    stems = (re.sub("(?:punkte|mannschaft)$", "", word) for word in words(heading))
    return frozenset(stems) - SCORES - PEOPLE - TEAMS - {""}


def stem(heading: str) -> tuple[str, ...]:
    """What Player 1 and Player 2 have in common, or Team A1 and Team B2."""
    first, *others = words(heading) or ("",)
    kept = (first, *(word for word in others if len(word) > 1))
    return tuple(word for word in kept if word.isalpha())


def plainness(heading: str) -> tuple[int, int]:
    """Lower for a heading that more surely stands over the scores proper."""
    found = words(heading)
    places = (place for place, word in enumerate(PLAINEST_SCORES) if word in found)
    return next(places, len(PLAINEST_SCORES)), sum(not is_all_known(word) for word in found)


def is_place(heading: str) -> bool:
    return "".join(words(heading)) in PLACES


def is_full_name(heading: str) -> bool:
    """Doris Day is a player; “Anna bid” and “Bid Anna” are not."""
    parts = heading.split()
    return (
        len(parts) > 1
        and all(part.istitle() for part in parts)
        and not is_all_known(heading)
        and topic(parts[0]) is Topic.UNKNOWN
        and words(parts[-1])[:1] not in (("bid",), ("tricks",), ("rank",), ("stiche",))
    )


def without_score_word(heading: str) -> str:
    """Anna, from “Anna (points)” or “Punkte Anna”."""
    parts = re.split(r"([\s_:()\[\]]+)", heading)
    kept = "".join(part for part in parts if search_key(part).rstrip(".") not in SCORES)
    return heading if kept == heading else re.sub("['’]s$", "", kept.strip(" _:()[]-"))


@lru_cache(maxsize=16384)
def labels_a_total(cell: str) -> bool:
    """True for “Total”, “Grand total:” and “Summe 2023”, and false for “Total Recall”."""
    found = {word for word in words(cell) if not word.isdigit()}
    allowed = SUMS | STATISTICS | SCORES | TOPICS[Topic.MATCH] | _set("grand final running all")
    return bool(found & (SUMS | STATISTICS)) and found <= allowed
