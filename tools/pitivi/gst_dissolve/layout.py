# SPDX-License-Identifier: LGPL-2.1-or-later

"""Which settings the panel shows, and under which heading. The library decides."""

from dataclasses import dataclass, field

from gi.repository import GstDissolve


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    type: str


@dataclass(frozen=True)
class Group:
    title: str
    is_open: bool
    settings: list[Setting] = field(default_factory=list)


def list_groups(*, is_transition: bool) -> list[Group]:
    groups: dict[str, Group] = {}
    for row in GstDissolve.ges_describe_settings(is_transition).unpack():
        group = groups.setdefault(row["group"], Group(row["group"], row["expanded"]))
        group.settings.append(Setting(row["name"], row["label"], row["type"]))
    return list(groups.values())
