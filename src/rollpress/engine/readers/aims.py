"""The `aim` and the `players` of a rules file."""

import re
from collections.abc import Collection, Mapping

from rollpress.engine import limits
from rollpress.engine.steps import BEST, RANDOM, SKILLED, TURN, Aim
from rollpress.model.problem import Report, did_you_mean, quoted
from rollpress.sources.records import KeyPath


def read_aim(
    text: str,
    endings: Collection[str],
    variables: Collection[str],
    line: int | None,
    report: Report,
) -> Aim | None:
    aims = {f"chance of {name}": Aim("chance", name, 1) for name in endings}
    for side, sign in (("most", 1), ("least", -1)):
        aims |= {f"{side} mean {name}": Aim("final", name, sign) for name in variables}
        aims[f"{side} mean turns"] = Aim("final", "turns" if "turns" in variables else TURN, sign)
        aims |= {f"{side} chance of {name}": Aim("chance", name, sign) for name in endings}
    text = re.sub(r" mean final (?=\w)", " mean ", " ".join(text.split()))
    if text and text not in aims:
        hint = did_you_mean(text, aims)
        if not hint.endswith("?"):
            hint = "write `chance of ENDING`, `most mean VARIABLE` or `least mean VARIABLE`"
        report.error(line, f"cannot aim at {quoted(text)}", hint, code="bad-aim")
    return aims.get(text)


def read_players(
    written: Mapping[str, Mapping[str, str]],
    options: Collection[str],
    lines: dict[KeyPath, int],
    report: Report,
) -> dict[str, dict[str, str]]:
    """Adds to `lines` each option as the rules spell it."""
    if len(written) > limits.MAX_PLAYERS:
        hint = f"the limit is {limits.MAX_PLAYERS}"
        report.error(
            lines["players",], f"there are {len(written)} players", hint, code="over-limit"
        )
        return {}
    spellings = {name.casefold(): name for name in options} | {name: name for name in options}
    players: dict[str, dict[str, str]] = {}
    for player, wishes in written.items():
        if player.lower() in (BEST, RANDOM, SKILLED):
            message = f"`{player}` is kept for a player that rollpress provides"
            report.error(
                lines["players", player], message, "use another name", code="reserved-name"
            )
            continue
        players[player] = {}
        for name, condition in wishes.items():
            line, name = lines["players", player, name], " ".join(name.split())
            if option := spellings.get(name, spellings.get(name.casefold())):
                players[player][option] = condition.strip()
                lines["players", player, option] = line
            else:
                hint = did_you_mean(name, options) or "this game has no `choose` step"
                report.error(
                    line, f"no option is called {quoted(name)}", hint, code="unknown-option"
                )
    return players
