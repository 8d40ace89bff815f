"""Where each name of 1.0.0 leads, if it is no longer at its old path.

    old module: {module that has the names now: "name old_name=new_name ..."}

Paths are under `turnpost`. A name leads to today's code if that takes the same calls, and
otherwise to an adapter in `compat`. `Class.attribute=function` gives a lost attribute back to a
class of that module, for instances that today's code hands out.
"""

MOVES: dict[str, dict[str, str]] = {
    "domain.audit": {"compat.logs": "audit sound_game"},
    "domain.barenpark.vocabulary": {"compat.prose": "looks_like_move=looks_like_barenpark"},
    "domain.form": {"domain.form": "require_modest=check_size_limits"},
    "domain.history": {"compat.logs": "begin replay"},
    "domain.kanban_ev.prose": {"compat.prose": "looks_like_move=looks_like_kanban_ev"},
    "domain.notation": {"compat.prose": "resembles"},
    "domain.rulesets": {"compat.rulesets": "RULESETS NEWEST newest"},
    "domain.wording": {"compat.wording": "counted"},
    "service.accounts.acquaintances": {"service.accounts.people": "acquaintances"},
    "service.accounts.aliases": {
        "service.accounts.people": "addresses_of",
        "service.accounts.addresses": "MAX_ADDRESSES",
        "compat.accounts": "ask_to_add_address add_address make_main remove_address",
    },
    "service.accounts.browser_sessions": {
        "service.accounts.credentials": "SESSION_LIFE session_owner",
        "compat.accounts": "open_session close_session close_sessions_of",
    },
    "service.accounts.erasure": {
        "service.store.seats": "FORMER_PLAYER",
        "service.workflows.personal_data": "erase_account",
    },
    "service.accounts.links": {
        "service.accounts.credentials": (
            "LIFETIME MAX_UNUSED_A_DAY Link issue_link unused_links look_at_link use_link"
        ),
        "compat.accounts": "prune_links",
    },
    "service.accounts.personal_data": {"compat.accounts": "personal_data"},
    "service.accounts.sign_in": {"compat.accounts": "sign_in_url ask_for_sign_in sign_in"},
    "service.accounts.tokens": {
        "service.accounts.credentials": "MAX_TOKENS Token token_owner list_tokens",
        "compat.accounts": "issue_token revoke_token",
    },
    "service.api.blueprint": {
        "service.current": "is_for_the_api PREFIX=API_PREFIX",
        "compat.api": "caller transaction my_table command as_caller",
    },
    "service.api.game_schema": {"compat.api": "game_json summary_json"},
    "service.api.pace": {
        "service.api.waiting": (
            "routes SnoozeSchema MuteSchema HushSchema SeatChoiceSchema MoreTimeSchema mute "
            "snooze nudge show_hush=show_muting give_time=extend play_for=call_bot"
        )
    },
    "service.api.talk": {
        "service.api.chat": (
            "routes SaySchema MessageSchema ChatQuerySchema ChatSchema NotesSchema read_chat say "
            "read_notes write_notes ask_for_rematch"
        )
    },
    "service.boards.barenpark.words": {
        "service.boards.barenpark.narration": "narrate",
        "compat.barenpark_board": "whose",
    },
    "service.boards.catalogue": {"compat.rulesets": "board_for", "compat.logs": "scene_of"},
    "service.boards.kanban_ev.decision": {"compat.kanban_board": "decide"},
    "service.boards.kanban_ev.panels": {"service.boards.kanban_ev.art": "HEIGHT"},
    "service.boards.seats": {"service.boards.board": "SEAT_COLOURS"},
    "service.boards.story": {"compat.logs": "tell narrate"},
    "service.cli.commands.game": {
        "service.cli.commands.game": "more_time=extend bot_turn=call_bot"
    },
    "service.components": {"compat.rulesets": "shipped_components"},
    "service.context": {"compat.site": "Site.logs=logs_of"},
    "service.doorbell": {
        "service.tasks": "SEND_MAIL READ_MAIL create_celery",
        "compat.site": "Doorbell",
    },
    "service.games.acting": {"compat.sitting": "act transact"},
    "service.games.agenda": {"service.games.listing": "agenda_of Agenda"},
    "service.games.chronicle": {"compat.logs": "chronicle"},
    "service.games.idempotency": {"compat.games": "once prune_answers"},
    "service.games.importing": {"compat.games": "import_game"},
    "service.games.listing": {"service.store.summaries": "Listed=GameSummary games_of"},
    "service.games.lobby": {
        "service.games.seating": "BOT MAX_OPEN_GAMES Plan",
        "compat.rulesets": "new_edition",
        "compat.games": "open_game join hand_over seat_people lay_table",
    },
    "service.games.pulse": {"service.games.visits": "pulse_of=page_version"},
    "service.games.rebuilding": {
        "service.store.events": "stored_games",
        "compat.games": "rebuild_summary",
    },
    "service.games.selfplay": {"compat.rulesets": "bot_game"},
    "service.games.share_links": {
        "service.games.sharing": "key_of game_shared_by",
        "compat.games": "share withdraw",
    },
    "service.games.sitting": {"compat.sitting": "Sitting"},
    "service.games.table": {
        "service.store.seats": "Seat",
        "service.games.transaction": "NO_SUCH_GAME",
        "compat.sitting": "Table load_table",
        "compat.games": "SEAT_NAME",
    },
    "service.games.visits": {"compat.games": "note_visit"},
    "service.hosting.backups": {"service.store.backups": "back_up restore"},
    "service.hosting.fitness": {"service.hosting.startup_checks": "require_fit=check_site"},
    "service.hosting.inspection": {"compat.games": "require_sound"},
    "service.hosting.metrics": {"service.hosting.backlog_metrics": "exposition"},
    "service.hosting.pruning": {"service.workflows.sweep": "prune"},
    "service.hosting.safety": {"service.hosting.start_up": "MIN_SECRET_LENGTH refuse_unsafe"},
    "service.hosting.vitals": {
        "service.store.summaries": "unswept_games games_by_status",
        "service.store.outbox": "unsent_mail",
        "service.store.inbox": "unread_mail",
        "service.store.backlog": "Backlog",
        "service.games.downtime": "last_sweep",
    },
    "service.mail.addressing": {
        "service.store.outbox": "find_sent",
        "service.store.outbox_rows": "SentMail topic_of",
    },
    "service.mail.bounces": {
        "service.accounts.addresses": (
            "MAX_REASON_LENGTH Bounce printable_reason record_bounce is_bouncing bounces_of"
        ),
        "compat.accounts": "clear_bounce bouncing_seats",
    },
    "service.mail.incoming.answering": {
        "compat.incoming": (
            "act_on Reply.sitting=sitting_of Reply.account_id=account_of Reply.by=actor_of "
            "Reply.viewer=viewer_of"
        )
    },
    "service.mail.incoming.arrival": {"service.mail.incoming.message": "Arrival=IncomingMessage"},
    "service.mail.incoming.commands": {
        "compat.prose": "Command.pattern=pattern_of Command.attempt=attempt_of"
    },
    "service.mail.incoming.handlers.table": {"service.mail.incoming.answering": "is_open"},
    "service.mail.incoming.ledger": {
        "service.store.inbox": "Outcome AlreadyRead is_known digest",
        "compat.incoming": "Stored oldest_waiting close amend close_first_copy",
    },
    "service.mail.incoming.obeying": {
        "service.mail.incoming.executing": "obey=execute",
        "service.mail.incoming.answering": "Handler NOT_DONE Waits",
    },
    "service.mail.incoming.phrasebook": {
        "service.mail.incoming.commands": "Timing Call SECTIONS COMMANDS bare recognise resembles",
        "compat.prose": "Command REST_OF_THE_STAGE",
    },
    "service.mail.incoming.pruning": {
        "service.store.inbox": "BODIES_KEPT ROWS_KEPT",
        "compat.incoming": "prune",
    },
    "service.mail.incoming.rationing": {
        "service.mail.incoming.reply_limits": "MAX_ALIKE MAX_CORRECTIONS MAX_ANSWERS LAST_ANSWER",
        "compat.incoming": "ration",
    },
    "service.mail.incoming.reading": {"service.mail.incoming.routing": "MAX_FAILURES read_waiting"},
    "service.mail.incoming.reply": {
        "service.mail.incoming.answering": "Question quoted",
        "compat.incoming": "Reply",
    },
    "service.mail.incoming.robots": {
        "service.mail.incoming.auto_replies": "Failure failure_in",
        "compat.incoming": "is_robot",
    },
    "service.mail.incoming.script": {
        "service.mail.incoming.parsing": "Line Script",
        "compat.prose": "IsMove move_test read_script read_line script_of",
    },
    "service.mail.incoming.sorting": {"compat.incoming": "sort apologise"},
    "service.mail.mailbox": {
        "service.store.local_mailbox": "PAGE Kept=LocalMail kept=find newest message_of answer_to"
    },
    "service.mail.notices": {
        "service.notifications.questions": "is_overdue",
        "service.notifications.notices": "LOOKING_AT_IT",
        "compat.pace": "post_notices",
    },
    "service.mail.outbox": {
        "service.store.outbox": "forget_subjects=forget_person",
        "service.store.outbox_rows": "Kind Passage",
        "compat.pace": "post",
        "compat.outgoing": "post_letter release_held",
    },
    "service.mail.outgoing.asking": {
        "service.mail.outgoing.wording": "invitation undo_request abandon_request overdue"
    },
    "service.mail.outgoing.composing": {"compat.outgoing": "game_letter"},
    "service.mail.outgoing.inspection": {
        "service.store.outbox": "REFUSALS_SHOWN_FOR=REFUSALS_OPEN_FOR",
        "service.store.outbox_rows": "Trouble",
        "compat.outgoing": "Backlog backlog retry_now",
    },
    "service.mail.outgoing.openings": {"compat.outgoing": "opening seat_lost"},
    "service.mail.outgoing.pruning": {
        "service.store.outbox": "WORDS_KEPT TOKENS_KEPT",
        "compat.outgoing": "prune",
    },
    "service.mail.outgoing.queue": {
        "service.store.outbox": "LEASE FIRST_RETRY LONGEST_RETRY LONGEST_DEFERRAL",
        "service.store.outbox_rows": "Outcome Thread Owed=OutboxRow",
        "compat.outgoing": "due claim stamp hold retry_later close thread_of",
    },
    "service.mail.outgoing.reader": {"compat.outgoing": "Reader"},
    "service.mail.outgoing.staleness": {"compat.outgoing": "is_stale"},
    "service.mail.outgoing.standing": {
        "service.mail.outgoing.game_status": "MOST_SENTENCES last_looked scene waiting_for scores",
        "compat.outgoing": "story decision",
    },
    "service.mail.outgoing.telling": {
        "service.mail.outgoing.endings": "game_over",
        "service.mail.outgoing.wording": "undo_result news",
    },
    "service.mail.questions": {
        "service.store.outbox_rows": "QUESTIONS",
        "service.notifications.questions": "open_questions invited_at",
        "service.mail.incoming.commands": "RESIGNATION ANSWERS",
    },
    "service.pace": {},
    "service.pace.allowances": {"service.store.allowances": "Allowance forget_renewed"},
    "service.pace.away": {
        "service.workflows.absence": "ABSENCES",
        "compat.pace": "record_absences",
        "compat.accounts": "go_away come_back",
    },
    "service.pace.delivery": {"service.notifications.delivery": "HELD_FOR delivery_time"},
    "service.pace.downtime": {
        "service.games.downtime": (
            "SHORTEST_OUTAGE Outage beat outages_since time_lost PULSE=BEAT_INTERVAL"
        ),
        "compat.pace": "excuse_downtime",
    },
    "service.pace.hours": {"service.notifications.delivery": "next_open last_open"},
    "service.pace.hushing": {
        "service.notifications.muting": "Hush=MuteState hush_of=mute_state",
        "compat.pace": "snooze mute",
    },
    "service.pace.invitations": {
        "service.games.invitations": "TO_STRANGERS TO_ONE_PLAYER AS_A_STRANGER TO_ONE_MAILBOX",
        "compat.games": "admit_guest",
    },
    "service.pace.nudging": {"service.notifications.reminders": "NUDGES", "compat.pace": "nudge"},
    "service.pace.order": {
        "service.games.orders": "Order verb_of is_for_this_decision",
        "compat.pace": "carry_out",
    },
    "service.pace.orders": {
        "service.games.orders": "MAX_ALTERNATIVES MAX_ORDERS read_alternatives orders_of",
        "compat.pace": "queue_order cancel_orders play_standing_orders",
    },
    "service.pace.personal_data": {"service.workflows.personal_data": "choices_and_talk=own_rows"},
    "service.pace.preferences": {
        "service.accounts.preferences": (
            "LONGEST_INTERVAL Preferences Changes preferences_of store_preferences describe "
            "unsubscribe_token"
        ),
        "compat.accounts": "change_preferences subscriber unsubscribe",
    },
    "service.pace.rematch": {"service.games.seating": "rematch_of", "compat.games": "rematch"},
    "service.pace.reminders": {
        "service.notifications.reminders": "CAP GIVE_UP_AFTER CLOSE_ENOUGH Why Mailed",
        "compat.pace": "remind post_reminder",
    },
    "service.pace.schedule": {
        "service.notifications.questions": "deadlines",
        "service.accounts.preferences": "SHORTEST_INTERVAL",
        "compat.pace": "next_due",
        "compat.accounts": "look_again",
    },
    "service.pace.stalled": {"service.games.listing": "Stalled", "compat.games": "stalled_games"},
    "service.pace.stepping_in": {
        "service.games.interventions": "EXTENSIONS awaited_seat",
        "compat.pace": "give_time play_for",
    },
    "service.pace.sweep": {"service.workflows.sweep": "BATCH RETRY_AFTER sweep"},
    "service.pace.talk": {
        "service.games.chat": (
            "MAX_MESSAGE_LENGTH MAX_NOTES_LENGTH MESSAGES Message messages notes_of PAGE"
        ),
        "compat.pace": "say write_notes add_note",
    },
    "service.pace.times": {
        "service.times": "MAX_LENGTH read_span read_return read_hour read_hours zones read_zone"
    },
    "service.pace.waits": {
        "service.notifications.questions": "INVITATION_LIFE UNDO_LIFE LONGEST_WARNING Wait waits"
    },
    "service.site": {"service.context": "system_clock random_seed", "compat.site": "Site"},
    "service.store.database": {"service.store.database": "glance=read_connection"},
    "service.store.logs": {
        "service.store.events": (
            "CACHED_EVENTS WANTED_GAME LAST_SEQ open_log append Overtaken=ConcurrentWrite"
        ),
        "compat.site": "Logs",
    },
    "service.store.tables.api": {"service.store.tables.accounts": "kept_answers"},
    "service.store.tables.pace": {
        "service.store.tables.games": (
            "rematches heartbeat outages hushes standing_orders chat notes"
        ),
        "service.store.tables.accounts": "preferences allowances",
    },
    "service.store.tables.web": {
        "service.store.tables.games": "visits share_links",
        "service.store.tables.accounts": "browser_sessions",
    },
    "service.web.actions": {"service.web.actions": "replace=hand_over", "compat.web": "at_table"},
    "service.web.assets": {"compat.rulesets": "board_has"},
    "service.web.choices": {"compat.choices": "Undo Choices choices_of"},
    "service.web.draft": {"compat.web": "Draft try_out"},
    "service.web.drawing": {"compat.web": "Drawing draw"},
    "service.web.game": {"service.web.game": "pulse=version"},
    "service.web.guests": {"service.web.new_game": "ME BY_ADDRESS NOBODY read_guests"},
    "service.web.log": {"compat.web": "line_for"},
    "service.web.readers": {"compat.web": "Reader admit"},
    "service.web.sharing": {"service.web.replay": "own_link share blueprint revoke=withdraw"},
    "service.web.slow_play": {
        "service.web.actions": (
            "nudge call_bot snooze mute queue_order cancel_order say write_notes blueprint "
            "give_time=extend play_again=rematch"
        )
    },
    "service.web.unsubscribe": {
        "service.web.mail_settings": (
            "blueprint=unsubscribing show=ask_to_unsubscribe confirm=confirm_unsubscribing"
        )
    },
    "service.web.wording": {"domain.options": "label=as_label"},
    "workers.errand": {"workers.coalescing": "Errand=CoalescingTask"},
    "workers.imap": {"service.mail.incoming.imap": "TIMEOUT_SECONDS"},
    "workers.listener": {"workers.listener": "Doorkeeper=SmtpHandler"},
    "workers.schedule": {"service.tasks": "SWEEP POLL_MAILBOX PRUNE SECONDS_APART"},
}
