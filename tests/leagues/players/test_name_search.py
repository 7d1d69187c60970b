import pytest

from leagues.players.services.name_search import Fit, NameSearch, Text


def found(name, text):
    return [(text[hit.start : hit.end], hit.fit) for hit in NameSearch(name).hits(Text(text))]


@pytest.mark.parametrize(
    ("name", "text", "stretch"),
    [
        ("Karl Maier", "Karl Maiers Geburtstagsturnier", "Karl Maiers"),
        ("Karl Maier", "MAIER, Karl: his barn", "MAIER, Karl"),
        ("Karl Maier", "Maier's cup", "Maier's"),
        ("Karl Maier", "Pokal K. Maier", "K. Maier"),
        ("Karl Maier", "KarlMaierCup", "KarlMaier"),
        ("Karl Maier", "daskarlmaierturnier", "karlmaier"),
        ("Karl Maier", "MAIERPOKAL", "MAIER"),
        ("Karl Maier", "maier2024.csv", "maier"),
        ("Karl Heinz Maier", "Karl Maier Cup", "Karl Maier"),
        ("Kiss Béla", "Emlékverseny Kiss Béláért", "Kiss Béláért"),
        ("Kiss Béla", "emlekverseny-kiss-belaert", "kiss-belaert"),
        ("Kiss Béla", "Köszöntjük Bélát", "Bélát"),
        ("Kiss Béla", "Béláéknál", "Béláéknál"),
        ("Kiss Béla", "Kiss-sel", "Kiss-sel"),
        ("Kovács Péter", "Egy este Kováccsal", "Kováccsal"),
        ("Kovács Péter", "Egy este Péterrel", "Péterrel"),
        ("Jörg Müller", "Joerg_Mueller_Abend", "Joerg_Mueller"),
        ("Jörg Müller", "jorg-muller-abend", "jorg-muller"),
        ("Jörg Müller", "Bei Jo\u0308rg Mu\u0308ller!", "Jo\u0308rg Mu\u0308ller"),
        ("Joerg Mueller", "Jörg Müller", "Jörg Müller"),
        ("Eva Weiß", "Große WEISS-Runde", "WEISS"),
        ("Eva Weiss", "Große Weiß-Runde", "Weiß"),
        ("Otto von Berg", "Pokal Otto von Berg", "Otto von Berg"),
        ("Иван Петров", "Кубок Иван Петров", "Иван Петров"),
    ],
)
def test_a_name_is_found_with_its_ending(name, text, stretch):
    assert found(name, text) == [(stretch, Fit.CLEAR)]


@pytest.mark.parametrize(
    ("name", "text", "hits"),
    [
        ("Karl Maier", "Maierhof", [("Maier", Fit.INSIDE_A_WORD)]),
        ("Karl Maier", "Karl Maierhofer", [("Karl Maier", Fit.INSIDE_A_WORD)]),
        ("Mark", "Am Markt", [("Markt", Fit.SHORT_ENDING)]),
        ("Ann", "Kanne", []),
        ("Otto von Berg", "Pokal von 2024", []),
        ("Anna B. 2", "Group B, round 2", []),
        ("(.*)", "Anything", []),
    ],
)
def test_other_words_are_doubted_or_passed_over(name, text, hits):
    assert found(name, text) == hits
