"""The PC's own addresses on its networks."""

from ipaddress import ip_address

import ifaddr


def own_addresses() -> dict[str, str]:
    """Return each IPv4 address with its adapter's name: shop networks first, loopback last."""
    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_link_local
    }

    def unlikely(address: str) -> tuple[bool, ...]:
        own = ip_address(address)
        return own.is_loopback, not own.is_private, not address.startswith("192.168.")

    return {address: found[address] for address in sorted(found, key=unlikely)}
