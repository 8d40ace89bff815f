"""The pages. The server draws each one whole; scripts only save reloading it."""

from flask import Flask

from turnpost.service.settings import Settings
from turnpost.service.web import (
    actions,
    asking,
    assets,
    audit,
    chat_channel,
    club,
    club_channel,
    errors,
    game,
    home,
    host,
    leagues,
    mail_settings,
    mailbox,
    new_game,
    playback,
    profile,
    ratings,
    replay,
    review,
    rules,
    security,
    sign_in,
    wording,
)

_PAGES = (
    actions,
    asking,
    assets,
    audit,
    chat_channel,
    club,
    club_channel,
    game,
    home,
    leagues,
    host,
    mail_settings,
    mailbox,
    new_game,
    playback,
    profile,
    ratings,
    replay,
    review,
    rules,
    sign_in,
)


def install(app: Flask) -> None:
    settings: Settings = app.extensions["turnpost"].settings
    security.install(app, settings)
    errors.install(app)
    wording.install(app)
    others = mail_settings.unsubscribing, club.watching, club.directory
    for blueprint in (*(module.blueprint for module in _PAGES), *others):
        app.register_blueprint(blueprint)
