"""A deck and a goal as the tables that the engine runs."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms
from deckwright.cards.card import Card, Face
from deckwright.cards.tree import walk
from deckwright.engine.codes import Event, Expr, Op, Trait, Uses, Zone
from deckwright.engine.compile_cards import FaceCompiler
from deckwright.engine.compile_effects import Program
from deckwright.engine.compile_terms import Terms
from deckwright.engine.relevance import mark_relevance
from deckwright.engine.setup import HAND_SIZE, MAX_DECK_SIZE, MAX_TURNS, Setup
from deckwright.engine.tables import KindRow, Source, Tables, YieldRow
from deckwright.errors import InputError


def _token_face(token: a.Token) -> Face:
    power, toughness = (None if n is None else str(n) for n in (token.power, token.toughness))
    return Face(token.name, token.type_line, None, token.colors, power, toughness, abilities=token.abilities)


def _check(setup: Setup) -> None:
    if not HAND_SIZE <= len(setup.library) <= MAX_DECK_SIZE:
        raise InputError(f"a deck needs {HAND_SIZE} to {MAX_DECK_SIZE} cards, and this has {len(setup.library)}")
    if not 1 <= setup.turns <= MAX_TURNS:
        raise InputError(f"a game may last 1 to {MAX_TURNS} turns, not {setup.turns}")
    if len(setup.commanders) > 2:
        raise InputError("a deck may have two commanders at most")


class _Kinds:
    """Numbers the cards, their faces and their tokens."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.faces: dict[int, list[int]] = {}  # of each card
        self.tokens: dict[a.Token, int] = {}
        self._add(Source("an unknown card", Face("")))

    def _add(self, source: Source, card: int | None = None) -> int:
        kind = len(self.tables.kinds)
        self.tables.sources.append(source)
        self.tables.kinds.append(KindRow(kind if card is None else card))
        self.tables.check_sizes()
        return kind

    def add_card(self, card: Card) -> int:
        front, *others = card.playable_faces
        if len(card.library_faces) > 1:
            kind = self._add(Source(card.name, Face(card.name), card, whole=True))
            self.faces[kind], others = [], [front, *others]
        else:
            kind = self._add(Source(front.name, front, card))
            self.faces[kind] = [kind]
        self.faces[kind] += [self._add(Source(face.name, face, card), kind) for face in others]
        return kind

    def add_token(self, token: a.Token) -> None:
        if token not in self.tokens:
            self.tokens[token] = self._add(Source(token.name, _token_face(token)))
            self.tables.kinds[-1].traits = Trait.TOKEN


def compile_setup(setup: Setup) -> Tables:
    _check(setup)
    tables = Tables(yields=[YieldRow()])
    kinds = _Kinds(tables)
    cards = {card.name: card for card in setup.library}
    # Numbering by name makes a game independent of the order of the list.
    numbers = {name: kinds.add_card(cards[name]) for name in sorted(cards)}
    tables.library = [numbers[card.name] for card in setup.library]
    for slot, commander in enumerate(setup.commanders, 1):
        tables.commanders.append(kinds.add_card(commander))
        tables.kinds[tables.commanders[-1]].commander = slot
    nodes = [node for source in tables.sources for node in walk(source.face.abilities, stop=terms.Filter)]
    for node in nodes:
        if isinstance(node, a.Token):
            kinds.add_token(node)

    t = Terms(tables)
    compilers = [FaceCompiler(t, kinds.tokens, kind) for kind in range(len(tables.kinds))]
    for compiler in compilers:
        compiler.permanent()
        tables.deck.events |= compiler.row.events
    zones = [Zone.HAND, *[Zone.EXILE] * any(isinstance(node, fx.Impulse) for node in nodes)]
    # Paying sacrifices a source only for its mana, so a deck that gains by the sacrifice gets a move for it.
    departures = tables.deck.events & (1 << Event.DIES | 1 << Event.LEAVES | 1 << Event.SACRIFICED)
    counted = any(map(_reads_graveyard, nodes))
    for kind, row in enumerate(tables.kinds):
        row.first_action = len(tables.actions)
        matters = bool(departures) or (counted and not row.traits & Trait.TOKEN)
        for face in kinds.faces.get(kind, ()):
            row.types |= tables.kinds[face].types * tables.sources[kind].whole
            compilers[face].plays([*zones, *[Zone.COMMAND] * bool(row.commander)])
            compilers[face].activations(False, matters)
        compilers[kind].activations(True, matters)
        row.end_action = len(tables.actions)
        tables.check_sizes()

    _finish(t, setup)
    mark_relevance(tables)
    tables.check_sizes()
    return tables


def _reads_graveyard(node: object) -> bool:
    match node:
        case terms.Count(zone=terms.Zone.GRAVEYARD) | fx.Put(source=terms.Zone.GRAVEYARD):
            return True
    return node is terms.Stat.GRAVEYARD_TYPES or node is terms.Spend.EXILE_FROM_GRAVEYARD


def _finish(t: Terms, setup: Setup) -> None:
    """The goal, and the instructions that belong to no card."""
    deck = t.tables.deck
    deck.n_kinds, deck.life, deck.opponent_deck = len(t.tables.kinds), setup.life, setup.opponent_deck_size
    deck.uses |= Uses.REMOVAL * (setup.versus == "removal")
    deck.goal = t.goal(setup.goal)
    discard = Program(t, {})
    discard.emit(Op.PUT, t.expr(Expr.X), who=Zone.HAND, zone=Zone.GRAVEYARD)
    deck.discard_code = discard.end()
    scry = Program(t, {})
    scry.effects([fx.Scry(1)])
    deck.scry_code = scry.end()
