"""Numbers everything that can be in a game: cards first, then their faces, tokens, emblems and changed forms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms
from deckwright.cards.card import Card, Face
from deckwright.cards.mana import COLORS, Mana
from deckwright.cards.tree import rewrite, walk
from deckwright.engine.codes import Max, Trait
from deckwright.engine.compiler.facts import changed, grants, is_creature_type, plain, words_of
from deckwright.engine.setup import Setup
from deckwright.engine.tables import KindRow, Source, Tables
from deckwright.errors import InputError

HOLDERS = (a.Token, a.Change, a.Emblem, a.Grants)  # of abilities that belong to another kind
_AS_AURA = a.Change(("Aura",), ("creature",), abilities=(st.Enchant(terms.Filter.of("creature")),))

# What a change can be made to: one kind, all that pass a filter, or one token.
_Subject = int | terms.Filter | a.Token


class Detail(NamedTuple):
    """How many forms are told apart. They multiply, so a deck with very many gets less."""

    changes: int  # one on top of another; a further one replaces the last
    type_choices: int  # the deck's commonest creature types


DETAILS = (Detail(2, 10), Detail(1, 4), Detail(1, 1))


def _token_face(token: a.Token) -> Face:
    power, toughness = (None if n is None else str(n) for n in (token.power, token.toughness))
    return plain(Face(token.name, token.type_line, None, token.colors, power, toughness, abilities=token.abilities))


def _changes(ability: a.Ability, kind: int) -> Iterator[tuple[a.Change, list[_Subject]]]:
    """Each change in an ability, with all that it might be made to."""
    it: list[_Subject] = [kind]
    for node in walk(ability, stop=(*HOLDERS, terms.Filter)):
        match node:
            case terms.Target() | terms.Chosen() | terms.Each() | terms.Pick() | a.ForEach():
                it.append(node.filter)
            case fx.Put() if (terms.Is("self"),) in node.filter.clauses or (terms.Is("it"),) in node.filter.clauses:
                pass  # among the subjects already
            case fx.Put() | fx.Search() | fx.Look():
                it.append(node.filter)
            case a.Triggered(subject=terms.Filter() as subject):
                it.append(subject)
            case a.Triggered(subject=terms.Ref.HOST) | fx.Reveal() | fx.Mill():
                it.append(terms.ANY_CARD)
            case a.Token():
                it.append(node)
            case a.EntersAsCopy(change=a.Change() as change):
                yield change, [node.filter]
            case a.Become(what, change) | a.CreateCopy(what, change=a.Change() as change):
                if isinstance(what, terms.Ref):
                    yield (
                        change,
                        [kind] if what is terms.Ref.SELF else [terms.ANY_CARD] if what is terms.Ref.HOST else it,
                    )
                else:
                    yield change, [what.filter]


def _with_choice(face: Face, word: str) -> Face:
    letter = terms.COLOR_WORDS.get(word) or terms.BASIC_LAND_TYPES.get(word, "C")

    def choose(node: Any) -> Any:
        match node:
            case terms.Is("chosen"):
                return replace(node, word=word)
            case st.IsAlso():
                return st.IsAlso(tuple(word if old == "chosen" else old for old in node.words))
            case fx.AddMana():
                return replace(node, units=tuple(unit.replace("N", letter) for unit in node.units))
            case st.ExtraMana() | st.LandTypes() | terms.Devotion():
                return replace(node, colors=node.colors.replace("N", letter))
        return node

    kept = tuple(ability for ability in face.abilities if not isinstance(ability, st.ChooseAsEnters))
    return plain(replace(face, abilities=rewrite(kept, choose)))


class Kinds:
    def __init__(self, tables: Tables, setup: Setup, detail: Detail = DETAILS[0]) -> None:
        self.tables, self.sources, self._detail = tables, tables.sources, detail
        self.words: list[frozenset[str]] = []
        self.faces: dict[int, list[int]] = {}  # those of each card that can be played from the hand
        self.backs: dict[int, int] = {}  # a card's transformed side, or its prepared spell
        self.made: dict[a.Token | a.Emblem | a.Grants, int] = {}
        self.changes: dict[a.Change, dict[int, int]] = {}
        self.variants: dict[int, list[int]] = {}
        self.shifts: dict[tuple[int, a.ChangedWhile], int] = {}
        self.auras: dict[int, int] = {}  # what a creature is when bestowed
        self.companion = 0
        self._derived: dict[tuple[int, Face], int] = {}
        self._parents: dict[int, int] = {}
        self._add(Source("an unknown card", Face("")), 0)
        self._add_cards(setup)
        self._copies = Counter(tables.library + tables.commanders * 4)
        self._grow()
        parts = list(walk(tuple(source.face.abilities for source in self.sources)))
        self.events = {part.event for part in parts if isinstance(part, a.Triggered | terms.ThisTurn)}
        self.has_shroud = any(part is terms.Keyword.SHROUD for part in parts)
        rules = (part for part in parts if isinstance(part, st.MayPlay | st.CantPlay | st.Helped))
        self.permissions = list(dict.fromkeys(rules))

    def _add(self, source: Source, card: int, commander: int = 0) -> int:
        self.sources.append(source)
        self.tables.kinds.append(KindRow(card, commander=commander))
        self.words.append(words_of(source, bool(self.tables.kinds[card].commander)))
        self.tables.check_sizes()
        return len(self.sources) - 1

    def _add_card(self, card: Card, commander: int = 0) -> int:
        kind = len(self.sources)
        if kind >= Max.CARDS:
            raise InputError(f"the engine holds {Max.CARDS - 1} different cards, with commanders and wish targets")
        whole = len(card.library_faces) > 1
        face = Face(card.name) if whole else plain(card.front)
        self.faces[kind] = [] if whole else [kind]
        return self._add(Source(face.name, face, card, whole, card.mana_value), kind, commander)

    def _add_cards(self, setup: Setup) -> None:
        tables = self.tables
        sideboard = sorted(setup.sideboard, key=lambda card: card.name)
        if len(sideboard) > Max.SIDEBOARD:
            raise InputError(f"wishes can choose among {Max.SIDEBOARD} sideboard cards, not {len(sideboard)}")
        cards = {card.name: card for card in (*setup.library, *sideboard)}
        # Numbering by name makes a game independent of the order of the list.
        numbers = {name: self._add_card(cards[name]) for name in sorted(cards)}
        tables.library = [numbers[card.name] for card in setup.library]
        tables.sideboard = [numbers[card.name] for card in sideboard]
        tables.commanders = [self._add_card(card, slot) for slot, card in enumerate(setup.commanders, 1)]
        self.companion = numbers.get(setup.companion.name, 0) if setup.companion else 0
        tables.deck.n_cards = len(self.sources)
        for kind, faces in self.faces.items():
            self._add_faces(kind, faces)

    def _add_faces(self, kind: int, faces: list[int]) -> None:
        card = self.sources[kind].card
        assert card is not None

        def add(face: Face) -> int:
            value = face.mana_cost.value if face.mana_cost else card.mana_value * (card.layout == "transform")
            return self._add(Source(face.name, plain(face), card, value=value), kind)

        faces += map(add, card.playable_faces[len(faces) :])
        if card.layout in ("transform", "prepare") and len(card.faces) > 1:
            self.backs[kind] = add(card.faces[1])
        elif card.layout == "modal_dfc" and len(faces) > 1 and card.faces[1].is_permanent:
            self.backs[kind] = faces[1]
        if kind in self.backs and card.layout != "prepare":
            self.tables.kinds[kind].other, self.tables.kinds[self.backs[kind]].other = self.backs[kind], kind

    def _derive(self, kind: int, face: Face) -> int:
        row, source = self.tables.kinds[kind], self.sources[kind]
        if face == source.face:
            return kind
        if (row.card, face) not in self._derived:
            new = self._derived[row.card, face] = self._add(source._replace(face=face), row.card)
            self.tables.kinds[new].other, self.tables.kinds[new].traits = row.other, row.traits & Trait.TOKEN
            self._parents[new] = kind
        return self._derived[row.card, face]

    def _depth(self, kind: int) -> int:
        """A choice made as it entered is no change, and is never replaced."""
        parent = self._parents.get(kind)
        return 0 if parent is None or kind in self.variants.get(parent, ()) else 1 + self._depth(parent)

    def _grow(self) -> None:
        """Until no kind calls for a new one."""
        wanted: list[tuple[a.Change, list[_Subject]]] = []
        done = 0
        while done < len(self.sources):
            for kind in range(done, done := len(self.sources)):
                for ability in self.sources[kind].face.abilities:
                    self._add_parts(kind, ability)
                    wanted += _changes(ability, kind)
            for change, subjects in wanted:
                table = self.changes.setdefault(change, {})
                for kind in range(1, done):
                    if kind not in table and self._could_be(kind, subjects):
                        table[kind] = self._change(kind, change)

    def _could_be(self, kind: int, subjects: Iterable[_Subject]) -> bool:
        source = self.sources[kind]
        line = [kind, *self._ancestors(kind)]
        return source.face.is_permanent and any(
            grants(subject, source, self.words[kind])
            if isinstance(subject, terms.Filter)
            else self.made.get(subject) in line
            if isinstance(subject, a.Token)
            else subject in line or self.sources[subject].unseen
            for subject in subjects
        )

    def _ancestors(self, kind: int) -> Iterator[int]:
        while kind in self._parents:
            yield (kind := self._parents[kind])

    def _change(self, kind: int, change: a.Change) -> int:
        if changed(self.sources[kind].face, change) == self.sources[kind].face:
            return kind
        room = self._detail.changes if len(self.sources) < Max.KINDS // 2 else 1
        while self._depth(kind) >= room:
            kind = self._parents[kind]
        return self._derive(kind, changed(self.sources[kind].face, change))

    def _add_parts(self, kind: int, ability: a.Ability) -> None:
        face = self.sources[kind].face
        for node in walk(ability, stop=(*HOLDERS, terms.Filter)):
            if isinstance(node, a.Token | a.Emblem | a.Grants) and node not in self.made:
                if isinstance(node, a.Token):
                    source = Source(node.name, _token_face(node))
                else:
                    source = Source(self.sources[kind].name, Face("", abilities=node.abilities), unseen=True)
                self.made[node] = self._add(source, 0)
                self.tables.kinds[-1].traits = Trait.TOKEN | Trait.EMBLEM * source.unseen
        match ability:
            case st.ChooseAsEnters():
                words = self._options(ability)
                self.variants[kind] = [self._derive(kind, _with_choice(face, word)) for word in words]
                for variant, word in zip(self.variants[kind], words, strict=True):
                    self.tables.choices.setdefault((kind, variant), word)
            case st.Bestow() if "creature" in face.types:
                self.auras[kind] = aura = self._derive(kind, changed(face, _AS_AURA))
                self.tables.kinds[aura].other = kind
                self.tables.kinds[aura].traits |= Trait.BESTOWED
            case a.ChangedWhile():
                steady = tuple(other for other in face.abilities if not isinstance(other, a.ChangedWhile))
                self.shifts[kind, ability] = self._derive(
                    kind, changed(replace(face, abilities=steady), ability.change)
                )
                self.tables.kinds[kind].home = self.tables.kinds[self.shifts[kind, ability]].home = kind

    def _options(self, choice: st.ChooseAsEnters) -> list[str]:
        """Only those that could be of use to this deck."""
        if choice.what == "creature_type":
            return self._creature_types()
        cards = [source.card for source in self.sources[: self.tables.deck.n_cards] if source.card]
        costs = (node for card in cards for face in card.faces for node in walk((face.mana_cost, face.abilities)))
        used = {color for cost in costs if isinstance(cost, Mana) for color in cost.colors}
        allowed = [color for color in COLORS if color not in choice.but]
        letters = [color for color in allowed if color in used] or allowed[:1]
        names = terms.COLOR_WORDS if choice.what == "color" else terms.BASIC_LAND_TYPES
        return [word for word, letter in names.items() if letter in letters]

    def _creature_types(self) -> list[str]:
        members: dict[str, set[int]] = {}
        for kind, words in enumerate(self.words):
            for word in sorted(filter(is_creature_type, words)) if "creature" in words else ():
                members.setdefault(word, set()).add(self.tables.kinds[kind].card or kind)
        chosen: list[str] = []
        for word in sorted(members, key=lambda w: (-sum(self._copies[kind] or 1 for kind in members[w]), w)):
            if not any(members[word] <= members[other] for other in chosen):
                chosen.append(word)
        return chosen[: self._detail.type_choices] or ["Human"]
