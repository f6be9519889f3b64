"""What an action changed, so that screens read again only that."""

from dataclasses import dataclass, field


@dataclass
class Changes:
    tables: set[str] = field(default_factory=set)
    games: set[int] = field(default_factory=set)
    money: bool = False
    visits: bool = False
    """Whether the people who are present or waiting changed."""
    everything: bool = False
    """Whether settings, names or days changed, which any screen may show."""
    opens_drawer: bool = False
    devices: bool = False
    by_phone: bool = False
    """Whether a phone made the change, in which case the desk's clerk may be in mid-task."""

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def add(self, other: "Changes") -> None:
        self.tables |= other.tables
        self.games |= other.games
        self.money |= other.money
        self.visits |= other.visits
        self.everything |= other.everything
        self.opens_drawer |= other.opens_drawer
        self.devices |= other.devices
        self.by_phone |= other.by_phone
