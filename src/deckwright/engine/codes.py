"""The integer vocabulary that Python and the compiled modules share.

The build turns each member into a C constant: `Op.DRAW` is `OP_DRAW`.
"""

from enum import IntEnum, IntFlag, auto


class Max(IntEnum):
    """Sizes of the tables and of a position. Going past one is reported."""

    KINDS = 256
    FILTERS = 512
    EXPRS = 4096
    OPS = 8192
    ACTIONS = 1024
    PRICES = 512
    YIELDS = 256
    TRIGGERS = 512
    STATICS = 256
    CARDS = 256  # in the hand, the graveyard or exile
    LIBRARY = 512  # with room for the stand-ins of unseen cards
    PERMANENTS = 240
    FRAMES = 256
    POOL = 12  # sorts of floating mana
    DELAYED = 8
    GROUPS = 24  # sorts of mana to pay with
    MOVES = 512
    STEPS = 20000  # between two choices: an endless loop ends here
    NUMBER = 30000  # life, power and counters stop growing here
    LOG = 16384


class Zone(IntEnum):
    HAND = auto()
    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    EXILE = auto()
    TOP = auto()
    BOTTOM = auto()
    COMMAND = auto()
    SUSPENDED = auto()  # in exile, with the last time counter just removed


class Exiled(IntEnum):
    """What may still be done with a card in exile."""

    GONE = 0
    THIS_TURN = 1
    NEXT_TURN = 2
    SUSPENDED = 3  # plus its time counters


class Color(IntFlag):
    W = auto()
    U = auto()
    B = auto()
    R = auto()
    G = auto()
    C = auto()
    S = auto()  # from a snow source


class Keyword(IntFlag):
    HASTE = auto()
    VIGILANCE = auto()
    DOUBLE_STRIKE = auto()
    LIFELINK = auto()
    INFECT = auto()
    DEFENDER = auto()
    INDESTRUCTIBLE = auto()
    FLASH = auto()


class Trait(IntFlag):
    """True of every card of a kind."""

    PERMANENT = auto()
    LAND = auto()
    CREATURE = auto()
    PLANESWALKER = auto()
    AURA = auto()
    LEGENDARY = auto()
    SNOW = auto()
    TOKEN = auto()
    STAYS_TAPPED = auto()
    UNPLAYABLE = auto()
    TAPS = auto()  # has a use for being untapped besides its ordinary mana
    SINGLE = auto()  # never gives more than one mana when paying uses it
    MAY_STAY_HOME = auto()  # attacking with it could cost us something
    SEARCHES = auto()  # at instant speed


class Status(IntFlag):
    """True of one permanent, for now."""

    TAPPED = auto()
    SICK = auto()
    ATTACKING = auto()
    EXERTED = auto()
    HOME = auto()  # held back from the attack being declared
    ENTERING = auto()
    UNPAID = auto()  # entering tapped unless we pay life
    MADE = auto()  # put in by the ability that is resolving
    TO_GRAVEYARD = auto()  # at the next end step
    TO_HAND = auto()
    TO_EXILE = auto()


class Tally(IntEnum):
    SPELLS_CAST = 0
    CARDS_DRAWN = auto()
    LANDS_ENTERED = auto()
    LIFE_GAINED = auto()
    OPPONENT_LIFE_LOST = auto()
    NONCOMBAT_DAMAGE = auto()
    ATTACKERS = auto()


class Expr(IntEnum):
    """Amounts, conditions (0 or 1) and goals are all trees of these."""

    CONST = auto()
    X = auto()  # in a goal, the mana available
    THAT_MUCH = auto()
    LIFE = auto()
    DOMAIN = auto()
    GRAVEYARD_TYPES = auto()
    LIBRARY_SIZE = auto()
    YOUR_TURN = auto()
    FIRST_SPELL = auto()
    TALLY = auto()
    COUNT = auto()
    POWER = auto()
    PLUS_COUNTERS = auto()
    MARKS = auto()
    SCALED = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    AND = auto()
    OR = auto()
    SUM = auto()
    WHEN = auto()
    WON = auto()
    DAMAGE = auto()
    GOAL_CASTS = auto()


class Who(IntEnum):
    SELF = auto()
    IT = auto()
    HOST = auto()
    MADE = auto()
    EACH = auto()
    YOU = auto()
    OPPONENT = auto()


class Op(IntEnum):
    """The instructions that spells and abilities are compiled to."""

    END = auto()
    ANNOUNCE = auto()  # costs are paid: wait on the stack
    JUMP = auto()
    UNLESS = auto()
    MAY = auto()
    PAY = auto()
    MODES = auto()
    MODE = auto()
    LATER = auto()
    TARGET = auto()
    FIZZLE = auto()
    RECALL = auto()
    CHOOSE = auto()
    DAMAGE = auto()
    LOSE_LIFE = auto()
    GAIN_LIFE = auto()
    DRAW = auto()
    MILL = auto()
    IMPULSE = auto()
    LOOK = auto()
    ARRANGE = auto()
    SEARCH = auto()
    SHUFFLE = auto()
    PUT = auto()
    MANA = auto()
    CREATE = auto()
    EXTRA_LAND = auto()
    WIN = auto()
    LOSE = auto()
    ENTER = auto()
    ARRIVE = auto()
    PUT_AWAY = auto()
    SUSPEND = auto()
    # From here on they act on permanents.
    WOUND = auto()
    MOVE = auto()
    DESTROY = auto()
    COUNTERS = auto()
    MARKS = auto()
    PUMP = auto()
    TAP = auto()
    UNTAP = auto()
    ATTACH = auto()
    DOOM = auto()


class How(IntFlag):
    """Modifiers of an instruction."""

    OPTIONAL = auto()
    TAPPED = auto()
    ATTACKING = auto()
    ATTACHED = auto()
    REMEMBER = auto()  # mark what arrives as MADE


class Event(IntEnum):
    ENTERS = auto()
    DIES = auto()
    LEAVES = auto()
    SACRIFICED = auto()
    ATTACKS = auto()
    HITS = auto()
    CAST = auto()
    UPKEEP = auto()
    COMBAT = auto()
    ATTACK = auto()
    END_STEP = auto()
    EACH_END_STEP = auto()
    DRAW = auto()
    GAIN_LIFE = auto()


class Rank(IntEnum):
    """Where a trigger belongs among those that happen together; the highest resolves first."""

    CHOICE = 0  # the order can matter
    HARM = auto()
    HELP = auto()
    UNTAP = auto()


class Static(IntEnum):
    BOOST = auto()
    EXTRA_LANDS = auto()
    LAND_TYPES = auto()
    DISCOUNT = auto()


class Act(IntEnum):
    LAND = auto()
    CAST = auto()
    SUSPEND = auto()
    ACTIVATE = auto()
    MANA = auto()  # a mana ability that paying does not use by itself


class Phase(IntEnum):
    START = 0
    UPKEEP = auto()
    DRAW = auto()
    MAIN = auto()
    COMBAT = auto()
    ATTACK = auto()
    FIRST_STRIKE = auto()
    DAMAGE = auto()
    SECOND_MAIN = auto()
    END = auto()
    CLEANUP = auto()
    THEIR_END = auto()
    THEIR_CLEANUP = auto()


class Ask(IntEnum):
    """The choice that a position is waiting for."""

    NOTHING = 0
    PRIORITY = auto()
    SUSPENDED = auto()
    ATTACKERS = auto()
    ORDER = auto()
    LEGEND = auto()
    EFFECT = auto()  # the instruction on top of the stack says which


class Move(IntEnum):
    PASS = 0  # also no, none and no more
    ACT = auto()
    PAY = auto()
    PICK = auto()  # a kind of card, a permanent, a mode or a trigger; also yes


class Outcome(IntEnum):
    PLAYING = 0
    REACHED = auto()
    LOST = auto()
    HORIZON = auto()
    LIMIT = auto()


class Library(IntEnum):
    """What stands behind the door to the library."""

    SHUFFLED = 0  # a real game: cards become known as they are seen
    FIXED = auto()  # a search takes the lowest copy and a shuffle changes nothing
    MASKED = auto()  # a plan: only the list of unseen cards is there, and seeing one yields a stand-in


class Uses(IntFlag):
    """What a deck needs of the engine, so that the rest can be skipped."""

    BOOSTS = auto()
    DISCOUNTS = auto()
    EXTRA_LANDS = auto()
    DEATHS = auto()  # toughness, loyalty or an Aura can send a permanent to the graveyard
    COMBAT = auto()
    ATTACKERS = auto()  # an attacker can matter even without power
    DAMAGE = auto()  # the goal is about the opponent
    RESTRICTED_MANA = auto()
    MANA_GOAL = auto()
    GRAVEYARD = auto()
    LIFE = auto()
    FIRST_SPELL = auto()
    REMOVAL = auto()


class Cut(IntFlag):
    """Ways to look at fewer positions without changing an answer. Each can be switched off."""

    PAYMENTS = auto()  # no payment that keeps worse mana than another
    TRIGGERS = auto()  # a fixed order where the order cannot matter
    WINDOWS = auto()  # no priority where nothing is gained over a main phase
    COMBAT = auto()  # no attack that cannot matter, and no holding back for nothing
    SEEN = auto()  # no position twice
    LIFE = auto()  # positions that differ only in our life are the same until it runs short
    ORDER = auto()  # one order for moves that commute
    TUTORS = auto()  # a free tutor only when its card is used at once
    REACH = auto()  # stop when the goal is out of reach


class Log(IntEnum):
    """What a game's log can say."""

    TURN = auto()
    THEIR_TURN = auto()
    TAP_FOR_MANA = auto()
    FLOAT = auto()
    ACT = auto()
    PAY = auto()
    RESOLVE = auto()
    DRAW = auto()
    MOVE = auto()
    LOOK = auto()
    KEEP_ON_TOP = auto()
    ENTER = auto()
    DAMAGE = auto()
    POISON = auto()
    LIFE = auto()
    MILL_THEM = auto()
    ATTACK = auto()
    PUMP = auto()
    COUNTERS = auto()
    UNTAP = auto()
    ATTACH = auto()
    MULLIGAN = auto()
    HAND = auto()


class Hint(IntFlag):
    """What a search may assume about an action."""

    ONLY_MANA = auto()  # wasted unless its mana is spent
    FREE_TUTOR = auto()  # can wait until the card that it finds is used
    REVEALS = auto()
    KEEPS = auto()  # free damage that can as well be dealt on a later turn
    FOR_HASTE = auto()  # makes no more mana than it uses, but gives haste
    PRESSES = auto()  # plain damage or a plain attacker, which is not worth holding while there is mana for it
    FUTILE = auto()  # does nothing, or harms only us
    FILTERS = auto()  # changes the colour of mana, and makes no more of it
    EAGER = auto()  # a land, or a way to one, that has no other use
