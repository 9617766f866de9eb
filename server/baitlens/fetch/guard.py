"""Connections that reach public addresses only, and that end at a deadline."""

import ipaddress
import socket
import threading
from collections.abc import Collection
from contextlib import suppress
from types import TracebackType

_IPV4_BEHIND_IPV6 = [ipaddress.ip_network(each) for each in ("64:ff9b::/96", "::ffff:0:0/96")]
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")
_SECONDS_TO_CONNECT = 4


class PrivateAddress(Exception):
    """Not an OSError, so that urllib3 does not take it for a network fault."""


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in _IPV4_BEHIND_IPV6):
            return is_public(str(ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)))
        if address not in _GLOBAL_IPV6 or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


class Guard:
    """Opens the sockets of one fetch, and shuts them when its time is up.

    A timeout on each read would let a server that drips bytes hold a thread for ever.
    """

    def __init__(self, private_hosts: Collection[str], seconds: float) -> None:
        self.expired = False
        self._private_hosts = private_hosts
        self._handles: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._expire)

    def __enter__(self) -> "Guard":
        self._timer.start()
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._timer.cancel()
        for handle in self._handles:
            handle.close()

    def connect(self, host: str, port: int) -> socket.socket:
        """Connects to an address that was just checked, so a second lookup cannot swap it."""
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        addresses = [str(entry[4][0]) for entry in found]
        if host.lower() not in self._private_hosts and not all(map(is_public, addresses)):
            raise PrivateAddress
        failure: OSError = TimeoutError()
        for address in addresses:
            if self.expired:
                break
            try:
                connection = socket.create_connection((address, port), _SECONDS_TO_CONNECT)
            except OSError as error:
                failure = error
                continue
            # TLS takes the socket object over, so the deadline needs a handle of its own.
            self._handles.append(connection.dup())
            if self.expired:
                self._expire()
            connection.settimeout(None)
            return connection
        raise failure

    def _expire(self) -> None:
        self.expired = True
        for handle in self._handles:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)
