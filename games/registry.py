"""Every game Kibitz knows, in the order it offers them."""

from games.base import Game
from games.briscola import Briscola
from games.briscola_chiamata import BriscolaChiamata
from games.german_whist import GermanWhist
from games.le_truc import LeTruc
from games.points import Points
from games.schnapsen import Schnapsen
from games.sixty_six import SixtySix
from games.snapszer import Snapszer
from games.snerts import Snerts

GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        Snerts(),
        Schnapsen(),
        SixtySix(),
        Snapszer(),
        GermanWhist(),
        Briscola(),
        BriscolaChiamata(),
        LeTruc(),
        Points(),
    )
}
