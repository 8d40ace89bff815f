"""Cookies, CSRF and the headers that keep pages to themselves."""

import re

from flask import Flask, Response, request, url_for
from flask_wtf.csrf import CSRFProtect

from turnpost.service.accounts.credentials import SESSION_LIFE
from turnpost.service.current import is_for_the_api
from turnpost.service.language import current_language
from turnpost.service.settings import Settings
from turnpost.service.web.visitor import standing, visitor

csrf = CSRFProtect()

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    # Addresses hold sign-in and share keys, which no other site may learn.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-store",
}

_OPEN_TO_ALL = {
    *("api_manual", "mailbox", "probes", "rules", "sign_in", "unsubscribe"),
    *("profile.delete", "profile.download"),
}
"""The blueprints and endpoints that a suspended visitor can still use."""

# Browsers read a backslash as a slash and skip tabs, so `/\host` would lead to another site.
_LOCAL_PATH = re.compile(r"/(?!/)[\w\-./?=&%+~:;,]{0,1000}", re.ASCII)


def install(app: Flask, settings: Settings) -> None:
    https = settings.base_url.startswith("https:")
    app.config.update(
        SESSION_COOKIE_NAME="__Host-turnpost" if https else "turnpost",
        SESSION_COOKIE_SECURE=https,
        SESSION_COOKIE_SAMESITE="Lax",
        # A slow answer to a poll would otherwise put back the cookie that it was sent with.
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
        WTF_CSRF_CHECK_DEFAULT=False,
        # A game's page may stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
        # The token is proof enough, and some browsers and proxies hide the referrer or the host.
        WTF_CSRF_SSL_STRICT=False,
    )
    csrf.init_app(app)
    headers = _HEADERS | ({"Strict-Transport-Security": "max-age=31536000"} if https else {})

    @app.before_request
    def check_forms() -> None:
        """Require a CSRF token of pages. The API takes no cookies, and needs none."""
        if not is_for_the_api():
            csrf.protect(apply_exemptions=True)

    @app.before_request
    def recognise_visitor() -> None:
        """Look the visitor up ahead, so that no view wants a second connection while in one."""
        if not is_for_the_api() and request.blueprint != "assets":
            visitor()
            if request.endpoint != "game.version":  # It is asked for often, and has no words.
                current_language()
            found = standing()
            if request.endpoint and {request.blueprint, request.endpoint}.isdisjoint(_OPEN_TO_ALL):
                found.admit()

    @app.after_request
    def add_headers(response: Response) -> Response:
        if not is_for_the_api():
            for name, value in headers.items():
                response.headers.setdefault(name, value)
        return response


def local_path(wanted: str | None) -> str:
    """Where to send somebody who asked for `wanted`: there only if it is on this site."""
    return wanted if wanted and _LOCAL_PATH.fullmatch(wanted) else url_for("home.show")
