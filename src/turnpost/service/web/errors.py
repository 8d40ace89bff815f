"""Saying what went wrong, and what can be done about it."""

from collections.abc import Callable

from flask import Blueprint, Flask, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from turnpost.domain.errors import Refusal
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import Standing
from turnpost.service.errors import Forbidden, Suspended, status_of
from turnpost.service.games.transaction import Replaced
from turnpost.service.language import gettext, translate
from turnpost.service.web.visitor import SignInNeeded, standing

_EXPLANATIONS = {
    400: (msg("That could not be read"), msg("Go back, reload the page and try again.")),
    403: (msg("You are signed out"), msg("Nothing was sent. Sign in, then send it again.")),
    404: (msg("Not known at this address"), msg("There is no such page. Is the link complete?")),
    405: (msg("Nothing to see at this address"), msg("It only takes what a form sends.")),
    409: (msg("That is not possible now"), ""),
    413: (
        msg("Too heavy to carry"),
        msg("That was more text than a form can take. Go back and shorten it."),
    ),
    422: (msg("That does not work"), ""),
    429: (
        msg("Not so fast"),
        msg("There have been too many attempts. Wait a while, then try again."),
    ),
    500: (
        msg("Something broke on our side"),
        msg("Your games are safe, and the fault has been logged."),
    ),
    503: (
        msg("Closed for a moment"),
        msg("The site cannot reach its records. Please try again shortly."),
    ),
}

_WRITTEN_FIELDS = ("draft", "typed", "order", "message", "notes")
"""Those that would be a pity to write twice."""


def install(app: Flask) -> None:
    app.register_error_handler(SignInNeeded, _ask_to_sign_in)
    app.register_error_handler(Refusal, _refusal_page)
    app.register_error_handler(CSRFError, _stale_form_page)
    app.register_error_handler(HTTPException, _http_page)


def show_refusals_on(blueprint: Blueprint, page: Callable[[], str]) -> None:
    """Answer a refused form with the page that it is on, so that nothing typed is lost."""

    @blueprint.errorhandler(Refusal)
    def show(refusal: Refusal) -> ResponseReturnValue:
        if request.method != "POST" or isinstance(refusal, Forbidden):
            return _refusal_page(refusal)
        g.problem = translate(refusal)
        if standing().suspension and blueprint.name != "sign_in":
            return render_template("account/suspended.html"), status_of(refusal)
        try:
            html = page()
        except Refusal as another:
            del g.problem
            return _refusal_page(another)
        return html, status_of(refusal)


def _ask_to_sign_in(_: SignInNeeded) -> ResponseReturnValue:
    if unsent := _unsent():
        return _page(403, "", unsent=unsent, way_back=_way_back())
    return redirect(_way_back(), 303)


def _way_back() -> str:
    """The sign-in page, which sends somebody who is signed in straight on."""
    game_id = (request.view_args or {}).get("game_id")
    if request.method == "POST":
        wanted = url_for("game.show", game_id=game_id) if game_id else None
    else:
        if tag := request.args.get("to"):  # It comes from a mail, which says whose link it is.
            return url_for("sign_in.ask", next=request.path, to=tag)
        wanted = request.full_path.removesuffix("?")
    return url_for("sign_in.ask", next=wanted)


def _unsent() -> str:
    return "\n".join(filter(None, map(request.form.get, _WRITTEN_FIELDS)))


def _stale_form_page(_: CSRFError) -> ResponseReturnValue:
    detail = gettext(
        "This form is out of date, or cookies are off, so nothing was sent. Please try again."
    )
    return _page(400, detail, unsent=_unsent(), way_back=_way_back())


def _refusal_page(refusal: Refusal) -> ResponseReturnValue:
    if isinstance(refusal, Replaced):
        return render_template("game/replaced.html", why=refusal), status_of(refusal)
    if isinstance(refusal, Suspended):
        return render_template("account/suspended.html"), status_of(refusal)
    if isinstance(refusal, Forbidden):
        return _page(status_of(refusal), translate(refusal), title=msg("That is not open to you"))
    return _page(status_of(refusal), translate(refusal))


def _http_page(error: HTTPException) -> ResponseReturnValue:
    html, status = _page(error.code or 500, "")
    return html, status, error.get_headers()


def _page(status: int, detail: str, **more: str) -> tuple[str, int]:
    title, advice = _EXPLANATIONS.get(status, _EXPLANATIONS[500 if status >= 500 else 400])
    if status >= 500:
        # Finding out who is signed in needs the database, which may be what broke.
        g.setdefault("visitor", None)
        g.setdefault("standing", Standing())
    words = {"title": title, "detail": detail or advice} | more
    return render_template("error.html", status=status, **words), status
