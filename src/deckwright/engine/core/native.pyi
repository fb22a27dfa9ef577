from deckwright.engine.tables import Tables

class Rulebook:
    def __init__(self, tables: Tables) -> None: ...
