"""A tour of open tables, watching and the directory."""

from turnpost.domain import commands
from turnpost.domain.clocks import Clock


def directory(readers, kim, lea):
    own, other = readers.browser(kim), readers.browser(lea)
    own.get("/club/members")
    own.post("/club/members", listed="no")
    own.post("/club/members", listed="yes")
    other.get("/club/members")
    other.get("/club/members", q="ω")
    readers.reply(readers.write_afresh(lea, "list me"), "list me")
    readers.write_afresh(lea, "members")
    readers.write_afresh(lea, f"new barenpark with {kim.name}, open\ncalled: Άρκτοι\nrated")


def open_tables(readers):
    club, kim, lea = readers.club, readers.player("Κίμων", "kim"), readers.player("Λήδα", "lea")
    directory(readers, kim, lea)
    own, other = readers.browser(kim), readers.browser(lea)
    other.get("/club")
    other.get("/club/watch")
    settings = {"name": "Άρκτοι", "visibility": "members", "clock": Clock(86_400)}
    unfilled, filled = (club.invite(kim, "open", "open", **settings) for _ in range(2))
    own.get("/")
    own.get(f"/games/{filled}")
    other.get("/club")
    other.get(f"/games/{filled}")
    other.post(f"/games/{filled}/join")
    other.post(f"/games/{filled}/decline")
    readers.write_afresh(lea, "open tables")
    readers.reply(readers.write_afresh(lea, f"join {unfilled[:6]}"), "yes")
    readers.write_afresh(lea, "games")
    readers.reply(readers.write_afresh(lea, f"game {unfilled[:6]}"), "decline")
    for seat in (1, 2):
        own.post(f"/games/{filled}/replace", seat=seat, bot="yes")
    other.post(f"/games/{filled}/join")
    other.get("/club/watch")
    other.get(f"/games/{filled}")
    club.command(filled, kim, commands.resign)
    other.get("/club/watch", finished="yes")
    readers.wait(days=14)
