"""Every game Kibitz knows, in the order it offers them."""

from games.base import Game
from games.bauernschnapsen import Bauernschnapsen
from games.briscola import Briscola
from games.briscola_chiamata import BriscolaChiamata
from games.dreierschnapsen import Dreierschnapsen
from games.german_whist import GermanWhist
from games.le_truc import LeTruc
from games.points import Points
from games.schnapsen import Schnapsen
from games.sixty_six import SixtySix
from games.snapszer import Snapszer
from games.snapszer_three import SnapszerThree
from games.snapszer_two import SnapszerTwo
from games.snerts import Snerts

GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        Snerts(),
        Schnapsen(),
        SixtySix(),
        Dreierschnapsen(),
        Bauernschnapsen(),
        SnapszerTwo(),
        SnapszerThree(),
        Snapszer(),
        GermanWhist(),
        Briscola(),
        BriscolaChiamata(),
        LeTruc(),
        Points(),
    )
}
