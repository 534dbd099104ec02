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


def _has_map(read: Read) -> bool:
    return bool(read("noise-location"))


def _has_pattern(read: Read) -> bool:
    return not _has_map(read) and bool(read("noise-pattern") != "none")


def _has_map_or_pattern(read: Read) -> bool:
    return _has_map(read) or _has_pattern(read)


def _has_sweep(read: Read) -> bool:
    return bool(read("sweep"))


def _sweeps(shape: str) -> Callable[[Read], bool]:
    return lambda read: _has_sweep(read) and bool(read("sweep-shape") == shape)


def _has_edge(read: Read) -> bool:
    """With nothing to set an order, it is a crossfade."""
    return _has_map_or_pattern(read) or _has_sweep(read) or bool(read("picture-weight"))


def _burns(read: Read) -> bool:
    return _has_edge(read) and bool(read("burn-style") != "none")


def _has_color(read: Read) -> bool:
    """Flakes keep the picture's."""
    return _burns(read) and bool(read("burn-style") != "disintegrate")


def _is_fire(read: Read) -> bool:
    return _has_edge(read) and bool(read("burn-style") == "fire")


def _has_wind(read: Read) -> bool:
    return _has_edge(read) and read("burn-style") in ("fire", "disintegrate")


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
            Setting("burn-style", _has_edge, "Style"),
            Setting("burn-color", _has_color, "Color"),
            Setting("burn-size", _burns, "Size"),
            Setting("burn-brightness", _has_color, "Brightness"),
            Setting("softness", _has_edge),
        ),
        is_open=True,
    ),
    Group(
        "Fire",
        tuple(
            Setting(f"fire-{layer}", _is_fire, layer.capitalize())
            for layer in ("flames", "embers", "smoke", "scorch", "ash")
        ),
        is_open=True,
    ),
    Group(
        "Wind and flakes",
        (
            Setting("wind-angle", _has_wind, "Angle"),
            Setting("wind-strength", _has_wind, "Strength"),
            Setting("fire-speed", _has_wind, "Speed"),
            Setting("particle-size", _has_wind),
        ),
        is_open=True,
    ),
    Group(
        "Direction",
        (
            Setting("sweep"),
            Setting("sweep-shape", _has_sweep, "Shape"),
            Setting("sweep-angle", _sweeps("linear"), "Angle"),
            Setting("sweep-center-x", _sweeps("radial"), "Center across"),
            Setting("sweep-center-y", _sweeps("radial"), "Center down"),
            Setting("sweep-points", _sweeps("points"), "Points"),
            Setting("sweep-fit", _has_sweep, "Spans"),
            Setting("picture-weight", title="Shadows first"),
            Setting("invert", _has_edge),
        ),
    ),
    Group(
        "Pattern or map",
        (
            Setting("noise-location"),
            Setting("noise-channel", _has_map),
            Setting("noise-fit", _has_map),
            Setting("noise-equalize", _has_map),
            Setting("noise-pattern", lambda read: not _has_map(read)),
            Setting("noise-scale", _has_pattern),
            Setting("noise-seed", _has_edge),
            Setting("noise-tile-x", _has_map_or_pattern),
            Setting("noise-tile-y", _has_map_or_pattern),
            Setting("noise-offset-x", _has_map_or_pattern),
            Setting("noise-offset-y", _has_map_or_pattern),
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
            Setting("antialias", lambda read: _has_edge(read) and not _is_fire(read)),
            Setting("tint"),
            Setting("background-color", title="Background", is_for_effect_only=True),
            Setting("blend-space"),
            Setting("view"),
            Setting("backend"),
        ),
    ),
)
