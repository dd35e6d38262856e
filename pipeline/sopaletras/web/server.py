"""`sopa serve`."""

import secrets
import socket
import sys
from contextlib import suppress

import psutil
import segno
import uvicorn

from sopaletras.batch.progress import default_folder
from sopaletras.runtime.files import OWNER, write_atomically
from sopaletras.values import SopaError, text
from sopaletras.values.options import Meanings
from sopaletras.web.app import create_app

LOOPBACK = "127.0.0.1"
KEY_BYTES = 16
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a phone to reach first."""
    states = psutil.net_if_stats()
    found = [
        (
            name.lower().startswith(VIRTUAL_INTERFACES),
            not address.address.startswith("192.168."),
            address.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
        if not address.address.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)] or [LOOPBACK]


def _lasting_key(*, renew: bool) -> str:
    """It is kept on disk, so that a restart does not lock the phones out."""
    path = default_folder().with_name("lan-key")
    with suppress(OSError):
        key = "" if renew else path.read_text("ascii", "ignore").strip()
        if len(key) > KEY_BYTES:
            return key
    key = secrets.token_urlsafe(KEY_BYTES)
    with suppress(SopaError), write_atomically(path, OWNER) as file:
        file.write(key.encode())
    return key


def serve(
    port: int,
    lang: str,
    meanings: Meanings | None = None,
    *,
    lan: bool,
    new_key: bool = False,
) -> None:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise SopaError("cannot_listen", port=port, cause=str(error)) from None
    key = _lasting_key(renew=new_key) if lan else None
    tail = f":{listener.getsockname()[1]}/" + (f"?key={key}" if key else "")
    urls = [f"http://{host}{tail}" for host in (lan_addresses() if lan else [LOOPBACK])]
    if lan:
        segno.make(urls[0]).terminal(sys.stdout, compact=True)
    print(text("serving", lang, url=urls[0]), *urls[1:], sep="\n", flush=True)
    # No access log: it would hold the key.
    config = uvicorn.Config(
        create_app(key, meanings),
        workers=1,  # or it takes WEB_CONCURRENCY for a number
        log_level="critical",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
