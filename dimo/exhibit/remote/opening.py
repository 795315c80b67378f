"""Opens the staff's page if it is asked for. Otherwise no port opens, and no web library is loaded."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from dimo.errors import DimoError
from dimo.exhibit.messages import Orders
from dimo.exhibit.remote.desk import Desk
from dimo.venue import load_venue

log = logging.getLogger(__name__)


@contextmanager
def opened_remote(orders: Orders) -> Iterator[Desk | None]:
    address = orders.remote
    with suppress(DimoError):  # the drawing process tells of a damaged venue
        address = load_venue().remote if address is None else address
    if address is None:
        yield None
        return
    from dimo.exhibit.remote.catalogue import Catalogue
    from dimo.exhibit.remote.server import Server
    from dimo.inputs.udp import parse_address

    if orders.is_strict and orders.remote is not None:
        parse_address(address, "--remote")
    with closing(Catalogue()) as catalogue:
        desk = Desk(catalogue)
        with closing(Server(address, desk)):
            yield desk
