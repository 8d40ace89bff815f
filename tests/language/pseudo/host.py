"""A tour of what the host does, and of what members see of that."""

from turnpost.domain.clocks import Clock
from turnpost.service.accounts.addresses import block_address
from turnpost.service.accounts.people import account_by_address
from turnpost.service.context import Caller, run
from turnpost.service.notifications.chat_channels import note_delivery, note_failure
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.workflows.sign_in import add_host


def host_pages(readers, ann):
    rea, sue = readers.player("Ρέα", "rea"), readers.player("Σούλα", "sue")
    member = readers.browser(sue)
    member.get("/host", 403)
    run(Caller(readers.site, "host"), add_host, rea.address)
    host = readers.browser(rea)
    _invitations(readers, host, ann)
    _chat_channel(readers, host)
    _games(readers, host, ann, sue)
    readers.club.invite(ann, sue)
    host.get(f"/host/members/{sue.id}")
    host.post(f"/host/members/{sue.id}/suspend", reason="σιγά")
    host.get("/host", only="suspended")
    member.get("/", 403)
    readers.write_afresh(sue, "games")
    host.post(f"/host/members/{sue.id}/restore")
    readers.collect()
    run(Caller(readers.site), block_address, sue.address, "550")
    host.get("/host/bounces")
    host.post("/host/bounces/retry", address=sue.address)


def _invitations(readers, host, ann):
    addresses = f"Νίκος <3@example.org>\n3@example.org\n{ann.address}\nΚανείς"
    host.get("/host/invitations")
    host.post("/host/invitations", 422, addresses="", language="el")
    for dry_run in ("yes", "", ""):
        host.post("/host/invitations", addresses=addresses, language="el", dry_run=dry_run)
    readers.collect()
    readers.write_afresh(readers.site.read(account_by_address, "3@example.org"), "open tables")


def _chat_channel(readers, host):
    host.post("/host/chat", url="ntfy://0", language="el")
    host.post("/host/chat/test")
    for outcome, *failure in [(note_delivery,), (note_failure, "busy")]:
        run(Caller(readers.site), outcome, readers.site.read(channel_of, None), *failure)
    host.get("/host/chat")
    host.post("/host/chat/remove")


def _games(readers, host, ann, sue):
    game_id = readers.club.start(sue, ann, clock=Clock(86_400))
    readers.wait(hours=25)
    host.get("/host/stalled-games", days=1)
    host.get("/host/games", q="Σούλα")
    host.get(f"/host/games/{game_id}")
    for remedy in ("more-time", "bot-turn", "hand-over", "abandon"):
        seq = readers.club.game(game_id).seq
        host.post(f"/host/games/{game_id}/{remedy}", seq=seq, seat=0, span="1h", to="bot")
