cdef enum Aim:
    MOST_LIFE
    MOST_POISON
    FEWEST_CARDS
    FIRST_COMMANDER  # most damage from it
    SECOND_COMMANDER
