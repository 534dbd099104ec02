# SPDX-License-Identifier: LGPL-2.1-or-later

"""Which settings the panel shows, under which heading, and when."""

from dataclasses import dataclass
from typing import Any, Callable

# Gives a property's value; that of an enum by its short name.
Read = Callable[[str], Any]


@dataclass(frozen=True)
class Setting:
    name: str
    applies: Callable[[Read], bool] = lambda _: True
    title: str | None = None  # in place of the property's own
    is_for_effect_only: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    settings: tuple[Setting, ...]
    is_open: bool = False


def _has_envelope(read: Read) -> bool:
    return any(read(f"dissolve-{phase}") for phase in ("in", "hold", "out"))


def _is_untimed(read: Read) -> bool:
    return not _has_envelope(read) and not read("dissolve-duration")


def _has_single_burn(read: Read) -> bool:
    return not _has_envelope(read) and bool(read("dissolve-duration"))


def _burns(read: Read) -> bool:
    return bool(read("burn-style") != "none")


def _is_fire(read: Read) -> bool:
    return bool(read("burn-style") == "fire")


def _has_map(read: Read) -> bool:
    return bool(read("noise-location"))


def _sweeps(shape: str) -> Callable[[Read], bool]:
    return lambda read: bool(read("sweep") and read("sweep-shape") == shape)


GROUPS = (
    Group(
        "Timing",
        (
            Setting("dissolve-in", title="Burn in"),
            Setting("dissolve-out", title="Burn out"),
            Setting("amount", _is_untimed),
            Setting("dissolve-easing"),
        ),
        is_open=True,
    ),
    Group(
        "Burn",
        (
            Setting("burn-style", title="Style"),
            Setting("burn-color", _burns, "Color"),
            Setting("burn-size", _burns, "Size"),
            Setting("burn-brightness", _burns, "Brightness"),
            Setting("softness"),
        ),
        is_open=True,
    ),
    Group(
        "Fire",
        tuple(
            Setting(f"fire-{layer}", _is_fire, layer.capitalize())
            for layer in ("flames", "embers", "smoke", "scorch", "speed")
        ),
        is_open=True,
    ),
    Group(
        "Direction",
        (
            Setting("sweep"),
            Setting("sweep-shape", lambda read: bool(read("sweep")), "Shape"),
            Setting("sweep-angle", _sweeps("linear"), "Angle"),
            Setting("sweep-center-x", _sweeps("radial"), "Center across"),
            Setting("sweep-center-y", _sweeps("radial"), "Center down"),
            Setting("invert"),
        ),
    ),
    Group(
        "Pattern or map",
        (
            Setting("noise-location"),
            Setting("noise-fit", _has_map),
            Setting("noise-equalize", _has_map),
            Setting("noise-pattern", lambda read: not _has_map(read)),
            Setting("noise-scale", lambda read: not _has_map(read)),
            Setting("noise-seed"),
            Setting("noise-tile-x"),
            Setting("noise-tile-y"),
            Setting("noise-offset-x"),
            Setting("noise-offset-y"),
        ),
    ),
    Group(
        "More",
        (
            Setting("dissolve-start"),
            Setting("dissolve-hold", title="Hold"),
            Setting("dissolve-duration", lambda read: not _has_envelope(read)),
            Setting("dissolve-reverse", _has_single_burn, "Reverse"),
            Setting("burn-lead-in", _burns, "Lead-in"),
            Setting("antialias", lambda read: not _is_fire(read)),
            Setting("tint"),
            Setting("background-color", title="Background", is_for_effect_only=True),
            Setting("blend-space"),
            Setting("view"),
            Setting("backend"),
        ),
    ),
)
