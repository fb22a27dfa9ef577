"""The settings of one round of practice. docs/pilot.md says what each is for."""

from typing import Any

_EXPLORERS = 4  # as in trainer.pyx
P = dict(reviews=2, reviews2=16, games=24, explore=.12, rate=.003, hand_rate=.002, easy=.2, restart=.1, any_hand=.5, gifted=.3, timely=.3, toll0=0, gifts=2, late=.1, discount=.85, discount2=.85, toll=.01, trace=.85, entropy=.14, entropy2=.03, local=0, budget=30000, horizon=6, patience=8, before=1, heat=1.5, noise=.1, imitation=2, foresight=.3, critic=.5)


def drill(by: int | None, cooled: float, frozen: bool, batch_work: float) -> dict[str, Any]:
    fading = 1.03 - cooled
    return {
        "games": int(P["games"]) * (4 if frozen else 1),
        "exploring": 0 if frozen else int(P["explore"] * batch_work / _EXPLORERS),
        "frozen": frozen,
        "rate": P["rate"] * fading,
        "hand_rate": P["hand_rate"] * (fading if frozen else 1),
        "easy": 0 if frozen else P["easy"],
        "restart": 0 if frozen else P["restart"],
        "any_hand": P["any_hand"],
        "gifted": P["gifted"],
        "timely": P["timely"],
        "reviews": int(P["reviews2" if frozen else "reviews"]),
        "gifts": int(P["gifts"]),
        "aims": {
            "waits": [1.0 if by in (None, turn) else P["late"] for turn in range(64)],
            "discount": P["discount"] + cooled * (P["discount2"] - P["discount"]),
            "toll": P["toll0"] + cooled * (P["toll"] - P["toll0"]),
            "entropy": P["entropy"] + cooled * (P["entropy2"] - P["entropy"]),
        } | {k: P[k] for k in "trace critic foresight".split()},
        "search": {k:int(P[k]) for k in 'budget horizon patience before'.split()}|{k:P[k] for k in 'heat noise imitation'.split()},
    }
