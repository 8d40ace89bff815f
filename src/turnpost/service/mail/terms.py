"""What somebody agrees to by joining a game, in sentences for the present reader."""

from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.boards.terms import clock_in_words, options_in_words
from turnpost.service.language import gettext
from turnpost.service.store.game_settings import GameSettings
from turnpost.service.store.summaries import Terms


def terms_in_words(rules: AnyRuleset | None, terms: Terms, settings: GameSettings) -> list[str]:
    lines = [clock_in_words(terms.clock)]
    if terms.plays_on:
        lines.append(
            gettext("It plays on from a finished game, so the hands dealt so far are known.")
        )
    lines += options_in_words(rules.options if rules else (), terms.options)
    return lines + what_members_see(settings)


def what_members_see(settings: GameSettings) -> list[str]:
    watched = gettext(
        "Members may watch, and see your name, but never the chat or a player’s secrets."
    )
    rated = gettext("It is rated, so members see your name, result and rating.")
    return [watched] * (settings.visibility == "members") + [rated] * settings.rated
