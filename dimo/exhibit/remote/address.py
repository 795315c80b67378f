"""The page's address, and the secret at its end."""

import re
import secrets
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from dimo.errors import trying_to
from dimo.system.storage import home, write_atomically

SECRET = re.compile(rb"[0-9a-f]{32}")  # 128 bits


def secret_path() -> Path:
    return home() / "remote-secret.txt"


def read_secret() -> str | None:
    """None if the file is gone, or holds anything but one of dimo's own."""
    path, remedy = secret_path(), "Only the user who runs the exhibit may."
    with trying_to("read", path, remedy), suppress(FileNotFoundError), path.open("rb") as file:
        found = SECRET.fullmatch(file.read(100).strip())
        return found[0].decode() if found else None
    return None


def replace_secret() -> str:
    secret = secrets.token_hex(16)
    write_atomically(secret_path(), f"{secret}\n", private=True)
    return secret


def kept_secret() -> str:
    secret = read_secret() or replace_secret()
    with suppress(OSError):  # a copy from a backup may have come back open to all
        secret_path().chmod(0o600)
    return secret


def whole_address(host: str, port: int) -> str:
    host = _own_address() if ip_address(host).is_unspecified else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{kept_secret()}"


def _own_address() -> str:
    """The one that a phone most likely reaches. Those that start with 172 are often a container's."""
    working = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    hosts = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]

    def unlikelihood(host: str) -> tuple[bool, ...]:
        address = ip_address(host)
        return address.is_loopback, address.is_link_local, host.startswith("172."), not address.is_private

    return min(hosts, key=unlikelihood, default="127.0.0.1")


def for_phones(address: str, *, in_colour: bool) -> str:
    """A QR code. Without colours it suits light letters on a dark ground."""
    import segno

    modules = [*segno.make(address, micro=False).matrix_iter(border=3)]
    modules.append(modules[-1])  # two rows to a line, and a code has an odd number
    pairs = zip(modules[::2], modules[1::2], strict=True)
    lines = ["".join("█▀▄ "[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs]
    if in_colour and sys.platform != "win32":  # whose old console would print the codes
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    if ip_address(urlsplit(address).hostname or "").is_loopback:
        lines.append("Only this computer can open it. For phones, give --remote a host, as in 0.0.0.0:8080.")
    return "\n".join(["", *lines])
