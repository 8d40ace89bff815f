"""A player's name, addresses and API tokens, and taking their data away or deleting it."""

import json

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from turnpost.domain.errors import Invalid
from turnpost.service.accounts import aliases, tokens
from turnpost.service.accounts.erasure import erase_account
from turnpost.service.accounts.links import look_at_link
from turnpost.service.accounts.people import rename
from turnpost.service.accounts.personal_data import personal_data
from turnpost.service.current import current_site, limiter
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.errors import NotFound
from turnpost.service.mail.bounces import bounces_of, clear_bounce
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.visitor import end_session, player

blueprint = Blueprint("profile", __name__, url_prefix="/account")


@blueprint.get("")
def show(new_token: str | None = None) -> str:
    account = player()
    with current_site().engine.connect() as db:
        held = {
            "addresses": aliases.addresses_of(db, account.id),
            "bounces": {bounce.address: bounce for bounce in bounces_of(db, account.id)},
            "tokens": tokens.list_tokens(db, account.id),
        }
    return render_template("account/page.html", account=account, new_token=new_token, **held)


show_refusals_on(blueprint, show)


@blueprint.post("/name")
def change_name() -> Response:
    with current_site().engine.begin() as db:
        rename(db, player().id, forms.text("name"))
    return _done("Your name is changed.")


@blueprint.post("/addresses")
def ask_to_add_address() -> Response:
    aliases.ask_to_add_address(current_site(), player(), forms.text("alias"))
    return _done("A link is on its way to that address. Open it within an hour.")


@blueprint.get("/addresses/confirm/<token>")
def open_address_link(token: str) -> str:
    site, account = current_site(), player()
    with site.engine.connect() as db:
        link = look_at_link(db, token, site.now())
    if link.account_id != account.id:
        raise NotFound(f"That link is not for the account of {account.address}.")
    return render_template("account/confirm.html", address=link.address, account=account)


@blueprint.post("/addresses/confirm/<token>")
def add_address(token: str) -> Response:
    address = aliases.add_address(current_site(), player().id, token)
    return _done(f"You can now reply from {address}.")


@blueprint.post("/addresses/main")
def make_main() -> Response:
    with current_site().engine.begin() as db:
        aliases.make_main(db, player().id, forms.text("address"))
    return _done(f"Mail now goes to {forms.text('address')}.")


@blueprint.post("/addresses/remove")
def remove_address() -> Response:
    with current_site().engine.begin() as db:
        aliases.remove_address(db, player().id, forms.text("address"))
    return _done("The address is removed.")


@blueprint.post("/addresses/retry")
def retry_address() -> Response:
    site, account, address = current_site(), player(), forms.text("address")
    with site.engine.begin() as db:
        if address not in aliases.addresses_of(db, account.id):
            raise NotFound("That is not one of your addresses.")
        clear_bounce(db, address, site.now())
    site.wake(SEND_MAIL)
    return _done(f"Mail to {address} is being tried again.")


@blueprint.post("/tokens")
def issue_token() -> str:
    """Answered with a page: a redirect would have to carry the secret in a cookie."""
    site = current_site()
    with site.engine.begin() as db:
        _, secret = tokens.issue_token(db, player().id, forms.text("label"), site.now())
    return show(secret)


@blueprint.post("/tokens/revoke")
def revoke_token() -> Response:
    with current_site().engine.begin() as db:
        tokens.revoke_token(db, player().id, forms.text("id"))
    return _done("The token no longer works.")


@blueprint.get("/data")
@limiter.limit("10 per minute")
def download() -> Response:
    site, account = current_site(), player()
    with site.engine.connect() as db:
        document = json.dumps(personal_data(site, db, account), ensure_ascii=False, indent=1)
    headers = {"Content-Disposition": "attachment; filename=turnpost-account.json"}
    return Response(document, 200, headers, "application/json")


@blueprint.post("/delete")
def delete() -> Response:
    account = player()
    if forms.text("confirmation").lower() != account.address:
        raise Invalid(f"Nothing was deleted. To delete your account, type {account.address}.")
    erase_account(current_site(), account.id)
    end_session()
    flash("Your account is deleted. Thank you for playing.")
    return redirect(url_for("home.show"), 303)


def _done(message: str) -> Response:
    flash(message)
    return redirect(url_for(".show"), 303)
