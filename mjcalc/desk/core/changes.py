"""What an action changed, so that screens read again only that."""

from dataclasses import dataclass, field


@dataclass
class Changes:
    tables: set[str] = field(default_factory=set)
    games: set[int] = field(default_factory=set)
    money: bool = False
    visits: bool = False
    """Who is here, or waits."""
    everything: bool = False
    """Settings, names or days, which any screen may show."""
    opens_drawer: bool = False
    devices: bool = False
    by_phone: bool = False
    """So whoever is at the desk may be in the middle of something."""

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
