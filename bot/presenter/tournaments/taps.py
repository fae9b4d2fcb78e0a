"""The buttons of tournaments."""

from bot.app.tournaments.organising.organiser import Asked
from bot.app.tournaments.organising.rulings import Ruling
from bot.presenter.taps import Tap


class Join(Tap, verb="event_join"):
    tournament_id: int


class CheckIn(Tap, verb="event_check_in"):
    tournament_id: int


class Leave(Tap, verb="event_leave"):
    tournament_id: int
    sure: bool


class MyMatch(Tap, verb="event_mine"):
    tournament_id: int


class OpenEvent(Tap, verb="event"):
    tournament_id: int


class EventsPage(Tap, verb="events"):
    page: int


class StandingsPage(Tap, verb="event_standings"):
    tournament_id: int
    page: int
    """Page 0 stands for the page that the reader is on."""


class DrawPage(Tap, verb="event_draw"):
    tournament_id: int
    page: int


class Export(Tap, verb="event_export"):
    tournament_id: int


class OpenFixture(Tap, verb="event_open"):
    fixture_id: int


class Ready(Tap, verb="event_ready"):
    fixture_id: int


class AcceptTime(Tap, verb="event_time"):
    fixture_id: int
    at: int


class WithdrawTime(Tap, verb="event_time_back"):
    fixture_id: int
    at: int


class AskToCancel(Tap, verb="event_time_off"):
    fixture_id: int
    at: int


# An organiser's answers to a question.


class CancelAppointment(Tap, verb="event_time_cancel"):
    fixture_id: int
    at: int


class StartEvent(Tap, verb="event_start"):
    tournament_id: int


class EndEvent(Tap, verb="event_end"):
    tournament_id: int


class CancelEvent(Tap, verb="event_cancel"):
    tournament_id: int


class CancelOnce(Tap, verb="event_cancel_once"):
    tournament_id: int


class EditToCome(Tap, verb="event_edit_to_come"):
    tournament_id: int
    edited: int
    """The fields that are to hold for those to come, packed by `as_number`."""


class RemoveEntrant(Tap, verb="event_remove"):
    tournament_id: int
    user_id: int


class ReplaceEntrant(Tap, verb="event_replace"):
    tournament_id: int
    old_user_id: int
    new_user_id: int


class Rule(Tap, verb="event_rule"):
    fixture_id: int
    ruling: Ruling
    winner_id: int
    asked: Asked
    matches_lost: int


class VoidMatch(Tap, verb="event_void"):
    match_id: int
