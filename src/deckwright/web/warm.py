"""Imported once by the process that jobs are forked from, so that each starts with everything loaded."""

import gc
from importlib import import_module
from pkgutil import iter_modules

import deckwright as dw
from deckwright.examples import example_texts
from deckwright.views import panels

for _module in iter_modules(panels.__path__, f"{panels.__name__}."):
    import_module(_module.name)
for _name in ("deckwright.web.questions", "deckwright.web.worker", "deckwright.decks.fab", "rapidfuzz.process"):
    import_module(_name)
for _name in dw.__all__:
    getattr(dw, _name)

# These fill the caches of built-in cards, rules-text patterns and the query parser. None starts a thread.
try:
    _deck = dw.parse_deck(example_texts("txt")["burn"])
    dw.profile(_deck)
    dw.odds(_deck, "[t:land]")
except dw.InputError:
    pass  # a damaged catalogue, which each job will report
gc.freeze()  # so that a job's collections do not copy every page
