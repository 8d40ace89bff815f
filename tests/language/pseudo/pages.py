"""A tour of the pages."""

import re

from tests.language.pseudo.greek import PSEUDO
from tests.language.pseudo.leaks import texts_of_markup
from tests.support.club import bot_choice
from tests.support.games import CATALOGUE, definition
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.options import Choice
from turnpost.service.context import Caller, run
from turnpost.service.language import speaking, translate
from turnpost.service.mail.mailbox import mailbox_key
from turnpost.service.notifications.chat_channels import FAILURES, note_delivery, note_failure
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.workflows.personal_data import erase_account


def path_in(text, start):
    return re.search(rf"{start}[\w/-]+(\?to=[\w.-]+)?", text)[0]


def signed_out(readers, ann):
    guest = readers.browser()
    guest.get("/")
    guest.get("/sign-in/0")
    guest.get("/sign-in")
    guest.post("/sign-in", 422, address="όχι")
    guest.post("/sign-in", address=ann.address)
    guest.post("/games/0/say", 403, message="γεια")
    guest.post("/sign-in", 400, csrf_token="")
    guest.post("/sign-in", 413, address="0" * 70_000)
    guest.get("/0", 404)
    guest.get("/sign-out", 405)
    readers.collect()


def rules_pages(readers):
    """A language's rules are pages of their own, but their pictures' words are the catalogue's."""
    readers.browser().get("/rules/barenpark")
    readers.browser().get("/rules/barenpark/1")
    with speaking(PSEUDO.code):
        pictures = [game.pictures for game in CATALOGUE.offered.values()]
        for picture in (each for named in pictures for some in named.values() for each in some):
            readers.texts.update([translate(picture.summary), *texts_of_markup(picture.svg)])


def account(readers):
    dora = readers.player("Δώρα", "dora")
    own, alias = readers.browser(dora), "dora2@example.org"
    own.post("/account/name", 422, name="")
    own.post("/account/name", name="Ντόρα")
    own.post("/account/language", language=PSEUDO.code)
    own.post("/account/addresses", alias=alias)
    link = path_in(readers.latest(alias).text, "/account/addresses/confirm/")
    own.get(link)
    own.post(link)
    own.post("/account/addresses/main", address=alias)
    own.post("/account/addresses/retry", address=alias)
    own.post("/account/addresses/remove", address=dora.address)
    page = own.post("/account/tokens", label="κλειδί").text
    own.post("/account/tokens/revoke", id=re.search(r'name="id" value="(\w+)', page)[1])
    own.get("/account")
    own.get("/account/mail")
    own.post("/account/mail", 422, zone="UTC", quiet_from=22)
    own.post("/account/mail", zone="UTC", quiet_from=22, quiet_until=8, daily_hour=18)
    own.post("/account/away", 422, until="ποτέ")
    own.post("/account/away", until="5d")
    own.post("/account/back")
    own.get("/account/data")
    own.post("/account/delete", 422, confirmation="")
    own.post("/account/delete", confirmation=alias)


def chat_channel(readers):
    """No worker runs, so the tour itself says how the channel has fared."""
    zoe, worker = readers.player("Ζωή", "zoe"), Caller(readers.site)
    own = readers.browser(zoe)
    for url in ("όχι", "json://0", "discord://0", "ntfy://0?0"):
        own.post("/account/chat", 422, url=url)
    own.post("/account/chat", url="ntfy://0")
    own.post("/account/chat/test")
    run(worker, note_delivery, readers.site.read(channel_of, zoe.id))
    own.post("/account/chat/mail", instead_of_mail="yes")
    for failure in FAILURES:
        run(worker, note_failure, readers.site.read(channel_of, zoe.id), failure)
        own.get("/account/chat")
    own.get("/")
    own.post("/account/chat/remove")
    readers.collect()


def lobby(readers, ann, bob):
    host, guest = readers.browser(ann), readers.browser(bob)
    seats = {"seat-0": "me", "seat-1": "address", "address-1": bob.address}
    host.get("/new", ruleset="kanban-ev")
    host.get("/new", 422, ruleset="όχι")
    host.post("/new", 422, ruleset="barenpark")
    game = host.post("/new", ruleset="barenpark", hours=24, **seats).request.path
    invitation = readers.latest(bob)
    readers.browser().get(path_in(invitation.text, "/games/"))
    guest.get("/")
    guest.get(game)
    guest.post(f"{game}/decline")
    host.get("/")
    host.get(f"{game}/replace", seat=1)
    host.post(f"{game}/replace", seat=1, replacement="1@example.org")
    guest.get(game, 404)
    host.get(f"{game}/replay", 409)
    host.post(f"{game}/cancel")
    unsubscribe = path_in(invitation.text, "/unsubscribe/")
    guest.get(unsubscribe)
    guest.post(unsubscribe)
    guest.post("/account/mail", zone="UTC", subscribed="yes")
    guest.post("/sign-out")


def whole_game(readers, ann, bob, ruleset):
    """Two people and the bot, with every variant, from the invitation to the audit."""
    club, rules = readers.club, definition(ruleset).rules
    options = {each.name: True for each in rules.options if not isinstance(each, Choice)}
    game_id = club.invite(ann, bob, "bot", ruleset=ruleset, options=options, clock=Clock(86_400))
    path, first, second = f"/games/{game_id}", readers.browser(ann), readers.browser(bob)
    readers.collect()
    second.post(f"{path}/join")

    def seq():
        return club.game(game_id).seq

    def anns_move(after):
        game = club.play_until(game_id, lambda game: game.seq >= after and game.to_move == (0,))
        return bot_choice(game, 0)

    move = anns_move(0)
    first.post(f"{path}/try", typed=move)
    first.post(f"{path}/moves", seq=seq(), typed=f"{move.split()[0]} Ω9")
    first.post(f"{path}/moves", seq=seq(), typed=move)
    move = anns_move(40)
    readers.collect()
    second.post(f"{path}/orders", order=move)
    second.post(f"{path}/say", message="γεια")
    first.get(f"{path}/playback", after=seq() - 8)
    first.get("/")
    first.get(f"{path}/thumbnail.svg")
    bobs = club.game(game_id).last_move_in_person(1)
    first.post(f"{path}/undo", seq=seq(), to=club.game(game_id).entry(bobs.seq).position.parent.seq)
    request = club.game(game_id).undo_request
    readers.collect()
    second.get(path)
    second.post(f"{path}/undo/answer", request=request.id, accept="yes")
    readers.write(
        game_id, ann, "help\nmoves\nstatus", f"preview {anns_move(0)}", "ωχ\n" + move.split()[0]
    )
    club.finish(game_id)
    readers.collect()
    first.get(path)
    first.get(f"{path}/replay")
    first.get(f"{path}/replay", at=request.id - 1, seat=0, frame="yes")
    first.get(f"{path}/audit")
    first.post(f"{path}/audit", receipt=readers.latest(ann).receipt)
    first.get(f"{path}/play-on")
    return game_id


def after_the_end(readers, ann, game_id):
    path, own, guest = f"/games/{game_id}", readers.browser(ann), readers.browser()
    shared = path_in(own.post(f"{path}/share").text, "/shared/")
    guest.get(shared)
    guest.get(f"{shared}/audit", receipt="όχι")
    guest.post(f"{shared}/audit", receipt="0" * 20_001)
    guest.get(f"{shared}/export")
    own.get(f"{path}/export")
    own.post(f"{path}/share/revoke")
    guest.get(shared, 404)
    seats = {"seat-0": "me", "seat-1": "bot", "seat-2": "bot"}
    midway = readers.club.game(game_id).position.line()[20].seq
    played_on = own.post(f"{path}/play-on", at=midway, **seats).request.path
    own.get(f"{played_on}/resign")
    own.post(f"{played_on}/resign")
    rematch = own.post(f"{path}/rematch").request.path
    readers.collect()
    readers.club.command(rematch.rpartition("/")[2], ann, commands.cancel)


def slow_game(readers, ann, bob):
    """Ann holds the game up, and loses her seat."""
    eva = readers.player("Εύα", "eva")
    game_id = readers.club.start(ann, bob, eva, clock=Clock(86_400))
    path, late, other = f"/games/{game_id}", readers.browser(ann), readers.browser(bob)
    late.post(f"{path}/snooze", span="2h")
    late.post(f"{path}/mute", muted="yes")
    late.post(f"{path}/notes", notes="σημείωση")
    late.post(f"{path}/say", message="γεια")
    other.get(f"{path}/chat")
    other.post(f"{path}/chat/read", 204, upto=1)
    other.get(f"{path}/pulse")
    page = other.post(f"{path}/orders", order="pass").text
    other.post(f"{path}/orders/cancel", id=re.search(r'name="id" value="(\w+)', page)[1])
    other.post(f"{path}/bot-turn", 409, seat=0)
    readers.wait(hours=25)
    late.get("/")
    other.post(f"{path}/nudge")
    other.post(f"{path}/more-time", seat=0, span="1h")
    readers.wait(hours=2)
    other.post(f"{path}/bot-turn", seat=0)
    readers.club.play_until(game_id, lambda game: game.to_move == (0,))
    readers.wait(hours=25)
    other.post(f"{path}/replace", seat=0, bot="yes")
    late.post("/account/away", until="1d")
    late.post("/account/back")
    late.get(path)
    readers.club.command(game_id, eva, commands.abandon)
    other.get(path)
    other.post(f"{path}/abandon", accept="yes")
    erase_account(readers.site, eva.id)
    other.get(f"{path}/audit")
    other.get("/")


def mailbox(readers, ann):
    host, key = readers.browser(), mailbox_key(readers.site.settings)
    readers.write_afresh(ann, "help")
    mail = path_in(host.get("/mailbox", key=key).text, "/mailbox/")
    host.get(mail, key=key, part="text")
    host.get(f"{mail}/html", key=key)
    waiting = host.post(f"{mail}/reply?key={key}", text="games").request
    readers.collect()
    host.get(waiting.path, **waiting.args)
