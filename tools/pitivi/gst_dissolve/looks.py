# SPDX-License-Identifier: LGPL-2.1-or-later

"""The looks that can be picked: the shipped ones, and the user's."""

from dataclasses import dataclass

from gi.repository import GstDissolve


@dataclass(frozen=True)
class Look:
    """Each string but the name may be empty."""

    name: str
    description: str
    file: str
    map: str
    shader: str
    problem: str


def list_looks() -> list[Look]:
    return [Look(**row) for row in GstDissolve.ges_describe_looks().unpack()]


def title_of(name: str) -> str:
    return name[:1].upper() + name[1:]
