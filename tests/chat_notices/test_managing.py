"""Adding, testing and removing a channel, by page, API and mail."""

import pytest

from tests.api.players import Player
from tests.chat_notices.service import SECRET, URLS
from tests.support.post import words
from tests.web.tabs import Tab
from turnpost.service.notifications.chat_channels import TESTS
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.workflows.personal_data import erase_account

PATH = "/me/chat-channel"


def test_on_the_page(app, site, chat, ann):
    tab = Tab(app).sign_in(ann, "/account").follow("Notices in chat")
    tab.press("Save and send a test", url=f"https://example.org/{SECRET}")
    assert (tab.status, SECRET in tab.source) == (422, False)
    assert "only to Discord, Slack, Telegram, LINE and ntfy" in tab.text()
    tab.press("Save and send a test", url=URLS["Discord"])
    assert "A test notice is on its way." in tab.text()
    chat.collect()
    assert "It works." in tab.visit(tab.address).text()
    assert "go to Discord instead of mail" in tab.press("Instead of mail").text()
    chat.service.status = 404
    tab.press("Send a test")
    chat.collect()
    assert "The URL may be wrong or withdrawn." in tab.visit(tab.address).text()
    assert SECRET not in tab.source
    assert "not reaching Discord" in tab.visit("/").text()
    tab.follow("Check the channel").press("Remove")
    assert site.read(channel_of, ann.id) is None


@pytest.mark.both_databases
def test_by_the_api(app, club, chat):
    ann, bob = Player(app, club, "Ann"), Player(app, club, "Bob")
    assert SECRET not in ann.send("PUT", PATH, 422, json={"url": f"json://{SECRET}"}).text
    assert ann.send("PUT", PATH, 200, json={"url": URLS["Slack"]}).json["status"] == "testing"
    chat.collect()
    assert ann.send("PATCH", PATH, 200, json={"instead_of_mail": True}).json == {
        "service": "Slack",
        "instead_of_mail": True,
        "status": "working",
        "failure": None,
        "delivered_at": "2027-01-04T12:00:00Z",
    }
    bob.get(PATH, 404)
    bob.send("DELETE", PATH, 204)
    chat.service.status = None
    ann.post(f"{PATH}/test", status=202)
    chat.collect()
    assert ann.get(PATH)["detail"] == "The service could not be reached."
    ann.send("DELETE", PATH, 204)
    ann.post(f"{PATH}/test", status=404)


def test_nobody_can_flood_a_channel_with_tests(app, club):
    ann = Player(app, club, "Ann")
    for _ in range(TESTS.times):
        ann.send("PUT", PATH, 200, json={"url": URLS["ntfy"]})
    ann.post(f"{PATH}/test", status=429)
    ann.send("PUT", PATH, 429, json={"url": URLS["Slack"]})
    assert ann.get(PATH)["service"] == "ntfy"


def test_by_mail(site, club, chat, post, ann, bob):
    chat.add(ann)
    club.start(ann, bob)
    settings = post.reply(post.latest(ann, "turn"), "settings")
    assert "Your notices go to ntfy as well as by mail." in words(settings)
    assert SECRET not in settings.text
    assert "All your notices come by mail." in words(post.reply(settings, "Mail only"))
    assert site.read(channel_of, ann.id) is None


def test_a_channel_is_in_its_owners_data_and_goes_with_their_account(app, site, chat, ann):
    chat.add(ann)
    tab = Tab(app).sign_in(ann).visit("/account/data")
    data = tab.response.json
    assert (data["chat_channel"]["service"], len(data["notices_in_chat"])) == ("ntfy", 1)
    assert (data["mail_to_you"], SECRET in tab.source) == ([], False)
    erase_account(site, ann.id)
    assert site.read(channel_of, ann.id) is None
