"""What Discord answers when it refuses, and what a test is told when it cannot go on."""


class DiscordError(Exception):
    """An error answer. `violation` says what the bot did wrong, if it could have known better."""

    def __init__(self, status, code, message, *, violation=None, retry_after=None):
        super().__init__(message)
        self.status = status
        self.violation = violation
        self.body = {"code": code, "message": message}
        if retry_after is not None:
            self.body |= {"retry_after": retry_after, "global": False}


class Impossible(AssertionError):
    """The test asked for something that Discord's app would not let a person do."""


class NoAnswer(AssertionError):
    """The bot did not do in time what the test was waiting for."""


def invalid(problem):
    error = DiscordError(400, 50035, "Invalid Form Body", violation=problem)
    error.body["errors"] = {"body": {"_errors": [{"code": "INVALID", "message": problem}]}}
    return error


def require(condition, problem):
    if not condition:
        raise invalid(problem)


def require_length(what, value, least, most):
    length = len(value or "")
    if not least <= length <= most:
        raise invalid(f"{what} has length {length}, outside {least} to {most}")


def require_unique(what, values):
    seen = set()
    for value in values:
        if value in seen:
            raise invalid(f"{what} {value!r} is repeated")
        seen.add(value)
