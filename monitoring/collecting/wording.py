"""What went wrong with a source or a message, in plain words."""

from django.utils.translation import gettext_lazy as _

from monitoring.sources.faults import Fault

_MESSAGES = {
    Fault.UNREACHABLE: _("The server could not be reached."),
    Fault.DROPPED: _("The connection dropped."),
    Fault.SERVER_ERROR: _("The server has a problem of its own."),
    Fault.RATE_LIMITED: _("The server asked us to slow down."),
    Fault.GARBLED: _("The server's answer could not be understood. Is the address right?"),
    Fault.NOT_FOUND: _("There is nothing at this address."),
    Fault.REFUSED: _("The server refused the request."),
    Fault.DAILY_CAP: _("Today's spending cap is reached. Collecting goes on at midnight UTC."),
    Fault.INTERNAL: _("Something went wrong in EventSense. The log has details."),
    Fault.PRIVATE_ADDRESS: _("This address leads to a private network, which is not allowed."),
    Fault.BAD_CREDENTIALS: _("The token or password was not accepted."),
    Fault.NEEDS_TOKEN: _("This server shows hashtags only to its members. Add a token, or choose another server."),
    Fault.UNREADABLE_TOKEN: _("EventSense's secret key has changed, so the saved secret is lost. Enter it again."),
    Fault.BAD_KEYWORD: _("The network did not accept a keyword."),
    Fault.GONE: _("The server says that this address is gone for good."),
    Fault.NO_CREDIT: _("The account is out of credit, or has reached its monthly limit."),
    Fault.TOTAL_CAP: _("The total spending cap is reached. Raise it to go on."),
}


def explain(fault: str, detail: str = "") -> str:
    message = _MESSAGES[Fault(fault)]
    return f"{message} ({detail})" if detail else str(message)
