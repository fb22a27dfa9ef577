"""The integer vocabulary of compiled cards. Like those of codes.py, its members become C constants."""

from enum import IntEnum, IntFlag, auto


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
    MEASURE = auto()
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
    DIVIDED = auto()
    LEAST = auto()
    NOT_BELOW = auto()
    TURN = auto()
    ON_THE_DRAW = auto()
    MAIN_PHASE = auto()
    MANA_SPENT = auto()
    COLORS_SPENT = auto()
    ORIGIN = auto()
    PAID = auto()
    MODE = auto()
    # From here on, the searches assume nothing about what they read.
    OPPONENT_LIFE = auto()
    OPPONENTS = auto()
    COMMANDER_CASTS = auto()
    PLAYER = auto()
    TOTAL = auto()
    GREATEST = auto()
    VARIETY = auto()
    DEVOTION = auto()
    MATCHES = auto()
    KEYWORD = auto()
    SAME = auto()
    HOSTS = auto()
    ALLOWED = auto()


class Measure(IntEnum):
    MV = auto()
    POWER = auto()
    TOUGHNESS = auto()
    PLUS = auto()
    COUNTERS = auto()
    MINUS = auto()
    MARKS = auto()
    # Only for counting different ones:
    CARD_TYPES = auto()
    COLORS = auto()
    NAMES = auto()


class Origin(IntEnum):
    """Where a spell was cast from: the low two bits of what it paid. The bits above are its named costs."""

    NOT_CAST = 0
    HAND = auto()
    GRAVEYARD = auto()
    ELSEWHERE = auto()


class Who(IntEnum):
    SELF = auto()
    IT = auto()
    THAT = auto()
    HOST = auto()
    HELD = auto()  # what a filter is testing, or what one instruction keeps for the next
    EACH = auto()
    YOU = auto()
    OPPONENT = auto()


class Op(IntEnum):
    """The instructions that spells and abilities are compiled to."""

    END = auto()
    ANNOUNCE = auto()  # costs are paid: wait on the stack
    JUMP = auto()
    UNLESS = auto()
    MODE = auto()
    LATER = auto()
    DEFER = auto()  # what follows becomes a trigger
    FIZZLE = auto()
    RECALL = auto()
    HOLD = auto()
    REPEAT = auto()
    AGAIN = auto()
    NEXT = auto()
    ENTER = auto()
    PUT_AWAY = auto()
    # These may ask; the first four pick cards.
    LOOK = auto()
    ARRANGE = auto()
    SEARCH = auto()
    PUT = auto()
    MAY = auto()
    PAY = auto()
    MODES = auto()
    TARGET = auto()
    CHOOSE = auto()
    NUMBER = auto()
    ARRIVE = auto()
    # These take an amount.
    DAMAGE = auto()
    LOSE_LIFE = auto()
    GAIN_LIFE = auto()
    POISON = auto()
    DRAW = auto()
    MILL = auto()
    IMPULSE = auto()
    REVEAL = auto()
    SHUFFLE = auto()
    MANA = auto()
    CREATE = auto()
    EMBLEM = auto()
    EXTRA_LAND = auto()
    EXTRA_COMBAT = auto()
    EXTRA_TURN = auto()
    PLAYER = auto()
    PROLIFERATE = auto()
    COPY_SPELL = auto()
    COUNTER_SPELL = auto()
    FIRE = auto()
    RETURN = auto()
    WIN = auto()
    LOSE = auto()
    # From here on they act on permanents.
    WOUND = auto()
    MOVE = auto()
    DESTROY = auto()
    FLICKER = auto()
    COUNTERS = auto()
    MARKS = auto()
    PUMP = auto()
    TAP = auto()
    UNTAP = auto()
    ATTACH = auto()
    DOOM = auto()
    SELECT = auto()
    BECOME = auto()
    TRANSFORM = auto()
    BECOME_COPY = auto()
    COPY = auto()


class How(IntFlag):
    """Modifiers of an instruction."""

    OPTIONAL = auto()
    TAPPED = auto()
    ATTACKING = auto()
    TRANSFORMED = auto()
    ATTACHED = auto()
    REMEMBER = auto()  # what arrives becomes IT
    RANDOM = auto()
    TOTAL = auto()  # picks count by a measure
    MANY = auto()  # picks, modes or opponents
    TARGETED = auto()
    FOREVER = auto()
    LATER = auto()
    REVERSED = auto()
    UNTIL = auto()


class Event(IntEnum):
    """An event's bit is in a mask of 64."""

    ENTERS = auto()
    DIES = auto()
    LEAVES = auto()
    RETURNED = auto()
    SACRIFICED = auto()
    ATTACKS = auto()
    HITS = auto()
    DEALS_DAMAGE = auto()
    DAMAGED = auto()
    TAPPED = auto()
    TARGETED = auto()
    COUNTERS = auto()
    CAST = auto()
    PLAYED = auto()
    DISCARDED = auto()
    CYCLED = auto()
    MILLED = auto()
    BURIED = auto()
    UNBURIED = auto()
    OPENING_HAND = auto()
    UPKEEP = auto()
    DRAW_STEP = auto()
    MAIN = auto()
    COMBAT = auto()
    ATTACK = auto()
    SECOND_MAIN = auto()
    END_STEP = auto()
    DRAW = auto()
    GAIN_LIFE = auto()
    LOSE_LIFE = auto()
    SCRY = auto()
    SURVEIL = auto()
    EACH_END_STEP = auto()
    THEIR_UPKEEP = auto()
    THEIR_DRAW = auto()
    THEIR_LIFE_LOSS = auto()


class Rank(IntEnum):
    """Where a trigger belongs among those that happen together; the highest resolves first."""

    CHOICE = 0  # the order can matter
    PARTING = auto()  # so it can here, and we may want to respond before a permanent goes
    HARM = auto()
    HELP = auto()
    UNTAP = auto()


class Static(IntEnum):
    BOOST = auto()
    EXTRA_LANDS = auto()
    LAND_TYPES = auto()
    DISCOUNT = auto()
    # From here on, the searches assume nothing about what they do.
    GRANT = auto()
    SHIFT = auto()
    ENTRY = auto()
    EXTRA_MANA = auto()
    MORE = auto()
    LAW = auto()
    ALLOW = auto()
    SHOW_TOP = auto()
    # No row has these types, but a position notes whether a row in play gives them.
    POWER = auto()
    TOUGHNESS = auto()
    SHRINKING = auto()  # toughness that may be negative
    GRANTED_MANA = auto()


class More(IntEnum):
    TOKENS = auto()
    COUNTERS = auto()
    DAMAGE = auto()
    NONCOMBAT_DAMAGE = auto()
    DRAWS = auto()
    LIFE = auto()
    TRIGGERS = auto()
    ENTERS_TRIGGERS = auto()


class Law(IntEnum):
    NO_MAX_HAND = auto()
    SKIP_DRAW = auto()
    NO_LIFE_GAIN = auto()
    CANT_LOSE = auto()
    WIN_ON_EMPTY = auto()
    ABILITY_HASTE = auto()
    NO_GRAVEYARD = auto()
    NO_LEGEND_RULE = auto()
    TOUGHNESS_DAMAGE = auto()
    THREE_MANA = auto()
    KEEP_MANA = auto()


class Help(IntFlag):
    CONVOKE = auto()
    DELVE = auto()
    IMPROVISE = auto()


class Act(IntEnum):
    LAND = auto()
    CAST = auto()
    SUSPEND = auto()
    ACTIVATE = auto()
    MANA = auto()  # a mana ability that paying does not use by itself
