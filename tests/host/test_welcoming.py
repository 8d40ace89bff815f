"""Inviting a list: one mail for each newcomer, which lets them in."""

import io
import re

import pytest

from tests.api.players import Player
from tests.cli.test_commands import turnpost
from tests.support.post import deliver, words
from turnpost.service.accounts.addresses import block_address
from turnpost.service.accounts.membership import is_member
from turnpost.service.accounts.people import account_by_address
from turnpost.service.club.address_lists import MAX_BYTES
from turnpost.service.club.welcoming import Welcome, invite_list
from turnpost.service.store import outbox
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.suspension import suspend

CLUB = "; ".join(f"Member {n} <m{n}@example.org>" for n in range(60))


def outcomes(site, text, **welcome):
    return [each.outcome for each in invite_list(site, text, Welcome("en", **welcome))]


@pytest.mark.both_databases
@pytest.mark.settings(RATE_LIMITS="on")
def test_a_whole_club_is_invited_once_however_often_the_list_is_sent(site, clock, club, ann):
    assert outcomes(site, CLUB, dry_run=True) == ["ready"] * 60
    assert site.read(account_by_address, "m0@example.org") is None
    assert outcomes(site, f"{CLUB}; M0@Example.org") == ["invited"] * 60 + ["duplicate"]
    assert outcomes(site, CLUB) == outcomes(site, CLUB, dry_run=True) == ["already-invited"] * 60
    assert sorted(mail.to for mail in deliver(site)) == sorted(re.findall("<(.*?)>", CLUB))
    clock.advance(days=14)
    assert outcomes(site, "m0@example.org") == ["invited"]


@pytest.mark.parametrize("outcome", ["refused", "bounced"])
def test_a_welcome_that_never_arrived_can_be_sent_again(site, as_host, outcome):
    assert outcomes(site, "kim@example.org") == ["invited"]
    [row_id] = site.read(outbox.due, site.now())
    as_host(outbox.close, as_host(outbox.claim, row_id), outcome, "554 Relay access denied")
    assert outcomes(site, "kim@example.org", dry_run=True) == ["ready"]
    assert outcomes(site, "kim@example.org") == ["invited"]
    assert [mail.to for mail in deliver(site)] == ["kim@example.org"]
    assert outcomes(site, "kim@example.org") == ["already-invited"]


def test_the_mail_is_in_the_chosen_language_and_its_link_lets_them_in(site, clock, tab):
    invite_list(site, "山田花子 <hana@example.org>", Welcome("ja", "金曜日に会いましょう"))
    [mail] = deliver(site)
    assert (mail.kind, "招待" in mail.message["Subject"]) == ("welcome", True)
    assert "「金曜日に会いましょう」" in words(mail)
    hana = site.read(account_by_address, mail.to)
    assert (hana.name, site.read(is_member, hana.id)) == ("山田花子", False)
    clock.advance(days=13)
    browser = tab(address=re.search(r"/sign-in/\w+", mail.text)[0]).press("Sign in")
    assert (browser.address, site.read(is_member, hana.id)) == ("/club", True)


def test_each_line_says_why_it_was_not_invited(site, club, as_host, ann, bob):
    gone = club.person("Gone")
    club.invite(ann, "lost@example.org")
    as_host(block_address, "lost@example.org", "550 No such user")
    for account in (bob, gone):
        as_host(suspend, account.id)
    erase_account(site, gone.id)
    deliver(site)
    lines = f"Eve <{ann.address}>", bob.address, gone.address, "lost@example.org", "Cy", "di@x\0"
    verdicts = invite_list(site, "\n".join(lines), Welcome("en"))
    reasons = "a member", "suspended", "suspended", "comes back", "no email", "is not an email"
    for number, (verdict, reason) in enumerate(zip(verdicts, reasons, strict=True), 1):
        assert (verdict.line, reason in verdict.detail) == (number, True), verdict
    assert (deliver(site), site.read(account_by_address, ann.address).name) == ([], "Ann")


def test_on_the_page_a_file_is_checked_first_and_then_sent(site, tab, hal):
    def upload(data):
        return browser.post("/host/invitations", file=(io.BytesIO(data), "club.csv"), **choices)

    browser, choices = tab(hal), {"language": "zh-Hant", "dry_run": "yes"}
    notes = "x" * 70_000  # More than any other form may send.
    upload(
        f"\n氏名,メール,備考\r\n<b>山田,a@example.org,{notes}\r\n鈴木,b@example\r\n".encode("cp932")
    )
    assert "1 person would be invited" in browser.text()
    assert "Line 4 b@example" in browser.text("#report")
    assert deliver(site) == []
    browser.post("/host/invitations", addresses=browser.value("addresses"), language="zh-Hant")
    assert [mail.to for mail in deliver(site)] == ["a@example.org"]
    assert upload(b"PK\x03\x04" + bytes(99)).status == 422
    assert "Save the list as CSV" in browser.text()
    upload(b"a" * 5 * MAX_BYTES).response.request.input_stream.close()  # The client's own file.
    assert "at most 256 KB" in browser.visit("/host/invitations").text()
    browser.post("/host/invitations", addresses="Only names", language="en")
    assert (browser.status, browser.value("addresses").strip()) == (422, "Only names")


def test_the_api_and_the_command_give_the_same_report(app, club, environ, hal, tmp_path):
    text = f"Name;Email\nAnn;ann@example.org\nHal;{hal.address}\nBob;bob@\x1b[2J"
    body = {"addresses": text, "dry_run": True}
    entries = Player(app, club, "Hal").post("/host/invitations", body)["entries"]
    assert [(each["line"], each["outcome"]) for each in entries] == [
        (2, "ready"),
        (3, "member"),
        (4, "unreadable"),
    ]
    (tmp_path / "club.csv").write_text(text, "utf-16")
    said = turnpost("user", "invite", tmp_path / "club.csv", env=environ, status=1)
    assert said.splitlines()[-1] == "invited: 1, member: 1, unreadable: 1"
    assert "\x1b" not in said
