"""The SMTP listener: `python -m turnpost.workers.listener --host H --port P`.

It takes mail for this site's own addresses and stores it. It relays nothing.
"""

import argparse
import asyncio
import logging
import signal
from contextlib import suppress

from aiosmtpd.smtp import SMTP, Envelope, Session

from turnpost.service.bootstrap import build_site
from turnpost.service.context import Site
from turnpost.service.hosting.start_up import start_up
from turnpost.service.mail import addressing
from turnpost.service.mail.incoming import health
from turnpost.service.mail.incoming.limits import MAX_BYTES
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.settings import is_loopback
from turnpost.service.store.database import DRIVER_ERRORS, UNAVAILABLE

MAX_CONNECTIONS = 20
MAX_RECIPIENTS = 5
IDLE_SECONDS = 120
REPORT_EVERY_SECONDS = 30

_UNKNOWN = "550 5.1.1 No such address here. Reply to a recent mail from your game."
_LATER = "451 4.3.0 Mail cannot be stored just now. Try again later."

log = logging.getLogger(__name__)


class SmtpHandler:
    """aiosmtpd's handler."""

    def __init__(self, site: Site) -> None:
        self._site = site

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients."
        if not await asyncio.to_thread(self._is_ours, address.lower()):
            return _UNKNOWN
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        raw = envelope.original_content or b""
        for recipient in envelope.rcpt_tos:
            await asyncio.to_thread(receive, self._site, raw, envelope.mail_from, recipient)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        """Whatever went wrong, the sender keeps the mail and tries again."""
        log.warning("A mail was put off: %s", type(error).__name__)
        return _LATER

    def _is_ours(self, address: str) -> bool:
        if address == addressing.our_address(self._site.settings).addr_spec.lower():
            return True
        return self._site.read(addressing.was_given_out, address)


class _Conversation(SMTP):
    # Some mail programs send HTML as one long line, whatever RFC 5321 says.
    line_length_limit = 2**20
    has_ended = False

    def connection_lost(self, error: Exception | None) -> None:
        self.has_ended = True
        super().connection_lost(error)


async def listen(site: Site, host: str, port: int) -> asyncio.Server:
    loop, handler = asyncio.get_running_loop(), SmtpHandler(site)
    domain = addressing.our_address(site.settings).domain
    conversations: set[_Conversation] = set()

    def converse() -> asyncio.Protocol:
        conversations.difference_update([each for each in conversations if each.has_ended])
        if len(conversations) >= MAX_CONNECTIONS:
            return _Busy()
        conversation = _Conversation(
            handler,
            data_size_limit=MAX_BYTES,
            enable_SMTPUTF8=True,
            hostname=domain,
            ident="Turnpost",
            timeout=IDLE_SECONDS,
            command_call_limit=1000,
            loop=loop,
        )
        conversations.add(conversation)
        return conversation

    return await loop.create_server(converse, host, port)


class _Busy(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(b"421 4.3.2 Too busy. Try again later.\r\n")
        transport.close()


async def serve(site: Site, host: str, port: int, stop: asyncio.Event) -> None:
    """Take mail, and report that for the doctor, until told to stop."""
    # aiosmtpd logs every command, and so every reply token.
    logging.getLogger("mail.log").disabled = True
    try:
        server = await listen(site, host, port)
    except OSError as error:
        raise SystemExit(f"Cannot listen on {host}:{port}: {error.strerror}") from None
    while not stop.is_set():
        await asyncio.to_thread(report_listening, site, host, port)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), REPORT_EVERY_SECONDS)
    server.close()


async def _serve_until_signalled(site: Site, host: str, port: int) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await serve(site, host, port, stop)


def report_listening(site: Site, host: str, port: int) -> None:
    reach = ", where only this machine can reach it" if is_loopback(host) else ""
    # The database may be down, or not yet migrated. The next report tries again.
    with suppress(*UNAVAILABLE, *DRIVER_ERRORS):
        health.note(site, health.LISTENER, f"It takes mail on {host}, port {port}{reach}.", ok=True)


def address_asked_for() -> tuple[str, int]:
    """Read the host and port from the command line."""
    parser = argparse.ArgumentParser(description="Take players' replies by SMTP.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8025)
    options = parser.parse_args()
    return options.host, options.port


def main() -> None:
    host, port = address_asked_for()
    asyncio.run(_serve_until_signalled(build_site(start_up("listener")), host, port))


if __name__ == "__main__":
    main()
