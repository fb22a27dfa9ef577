"""The games and their formats, and how each one draws cards."""

from dataclasses import dataclass, replace

from deckwright.cards.names import fold

MAGIC, FAB, POKEMON, LORCANA, YUGIOH, OTHER = "magic", "fab", "pokemon", "lorcana", "yugioh", "other"


@dataclass(frozen=True, slots=True)
class Rules:
    """How one format of one game draws cards."""

    name: str  # the game's, as players write it
    hand_size: int
    draws_per_turn: int = 1
    first_player_draws: bool = False  # on turn 1
    second_player_draws: bool = True  # on their turn 1
    assumed: bool = False  # the game is not one that we know, so these are defaults

    def cards_seen(self, turn: int, *, on_the_play: bool = True) -> int:
        """The opening hand and every draw up to and including the player's own `turn`."""
        draws_at_once = self.first_player_draws if on_the_play else self.second_player_draws
        return self.hand_size + self.draws_per_turn * max(0, turn if draws_at_once else turn - 1)


_RULES = {
    MAGIC: Rules("Magic", 7),
    # A hand is refilled at the end of a turn, so turn 1 is played from the opening hand. Whole hands are used up.
    FAB: Rules("Flesh and Blood", 4, draws_per_turn=4, second_player_draws=False),
    POKEMON: Rules("Pokémon", 7, first_player_draws=True),
    LORCANA: Rules("Lorcana", 7),
    YUGIOH: Rules("Yu-Gi-Oh!", 5),
    OTHER: Rules("another game", 7, assumed=True),
}
GAMES = tuple(_RULES)

_SPELLINGS = {
    MAGIC: ("mtg", "magicthegathering"),
    FAB: ("fleshandblood", "fleshblood"),
    POKEMON: ("ptcg", "pkmn", "pokemontcg"),
    LORCANA: ("disneylorcana",),
    YUGIOH: ("ygo",),
    OTHER: ("generic", "any"),
}
_FORMATS = {
    MAGIC: (
        *("constructed", "standard", "pioneer", "modern", "legacy", "vintage", "pauper", "premodern", "oldschool"),
        *("alchemy", "explorer", "historic", "timeless", "limited", "draft", "sealed", "commander", "duel", "brawl"),
    ),
    FAB: (
        *("constructed", "classic constructed", "blitz", "silver age", "golden age", "living legend", "commoner"),
        *("draft", "sealed", "open", "ultimate pit fight"),
    ),
    POKEMON: ("constructed", "standard", "expanded", "unlimited"),
    LORCANA: ("constructed", "core", "infinity", "draft", "sealed"),
    YUGIOH: ("constructed", "advanced", "traditional"),
}
_FORMAT_SPELLINGS = {
    "edh": "commander",
    "cedh": "commander",
    "commanderedh": "commander",
    "duelcommander": "duel",
    "cc": "classicconstructed",
    "ll": "livinglegend",
    "sage": "silverage",
    "upf": "ultimatepitfight",
}


def rules_of(game: str, format: str = "constructed") -> Rules:
    """A game that we do not know draws as two-player Magic does."""
    rules = _RULES.get(game) or replace(_RULES[OTHER], name=game)
    # Comprehensive Rules 103.8c: with more than two players, nobody skips the first draw.
    return replace(rules, first_player_draws=True) if (game, format) == (MAGIC, "commander") else rules


def game_named(name: str) -> str | None:
    key = _letters(name)
    return next((game for game, others in _SPELLINGS.items() if key == game or key in others), None)


def formats_of(game: str) -> tuple[str, ...]:
    return _FORMATS.get(game, ("constructed",))


def format_named(name: str, game: str = MAGIC) -> str | None:
    key = _FORMAT_SPELLINGS.get(_letters(name), _letters(name))
    return next((known for known in formats_of(game) if _letters(known) == key), None)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))
