from deckwright.engine.tables import Tables

class Guidebook:
    def __init__(self, tables: Tables, prospects: bool) -> None: ...
