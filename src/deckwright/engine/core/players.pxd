cdef enum Aim:
    MOST_LIFE
    MOST_POISON
    FEWEST_CARDS
    MOST_IN_HAND
    MOST_BURIED
    FIRST_COMMANDER  # most damage from it
    SECOND_COMMANDER
