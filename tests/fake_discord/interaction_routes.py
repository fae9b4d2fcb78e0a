"""Answering an interaction, and using its token afterwards."""

from .command_rules import check_choices
from .errors import DiscordError, require
from .interactions import (
    AUTOCOMPLETE,
    CHOICES,
    COMMAND,
    COMPONENT,
    DEFER_UPDATE,
    GUEST_FOLLOW_UPS,
    REPLY,
    THINK,
    TOKEN_SECONDS,
    UPDATE,
    Choice,
)
from .invocations import focused_type
from .mentions import INTERACTION_DEFAULT
from .messages import EPHEMERAL, Message

_ANSWERS = {
    COMMAND: (REPLY, THINK),
    COMPONENT: (REPLY, THINK, DEFER_UPDATE, UPDATE),
    AUTOCOMPLETE: (CHOICES,),
}


def callback(fake, request, interaction_id, token):
    interaction = fake.interactions.get(token)
    if interaction is None or str(interaction.id) != interaction_id:
        raise DiscordError(404, 10062, "Unknown interaction", violation="no such interaction")
    try:
        _check_open(interaction)
        _answer(interaction, request.json["type"], request.json.get("data") or {}, request.files)
    except DiscordError as error:
        interaction.note_attempt(error.body)
        raise
    interaction.note_attempt()
    return _outcome(interaction) if request.query.get("with_response") in ("1", "true") else None


def _check_open(interaction):
    def blame(problem):
        return None if interaction.disturbed else f"{interaction.title} {problem}"

    if interaction.answer_type is not None:
        violation = blame("was answered twice")
        raise DiscordError(
            400, 40060, "Interaction has already been acknowledged.", violation=violation
        )
    if interaction.expired or interaction.age > interaction.answer_seconds:
        violation = blame(f"was answered late, after {interaction.age:.1f} s")
        raise DiscordError(404, 10062, "Unknown interaction", violation=violation)
    interaction.channel.check_exists()


def _answer(interaction, answer_type, body, files):
    fitting = answer_type in _ANSWERS[interaction.kind]
    require(fitting, f"{interaction.title} cannot be answered with type {answer_type}")
    if answer_type == REPLY:
        interaction.original = _post(interaction, body, files)
        interaction.original.replies_to = interaction.source
    elif answer_type == THINK:
        require(not (body.get("flags") or 0) & ~EPHEMERAL, "a defer takes no flag but ephemeral")
        message = Message(interaction.channel, private_to=_reader(interaction, body), loading=True)
        interaction.channel.add(message)
        interaction.note_made(message)
        interaction.original = message
    elif answer_type == CHOICES:
        choices = body.get("choices") or []
        check_choices(interaction.title, choices, focused_type(interaction.data))
        interaction.choices = [Choice(choice["name"], choice["value"]) for choice in choices]
    else:
        if answer_type == UPDATE:
            interaction.source.edit(body, files)
            interaction.note_touched(interaction.source)
        interaction.original = interaction.source
    interaction.answer_type = answer_type
    interaction.latency = interaction.age


def _outcome(interaction):
    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.answer_type}
    if message := interaction.original:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
        if not interaction.deferred:
            resource["message"] = message.payload()
    return {"interaction": summary, "resource": resource}


def _reader(interaction, body):
    is_private = (body.get("flags") or 0) & EPHEMERAL or interaction.is_kept_private
    return interaction.member if is_private else None


def _post(interaction, body, files):
    channel, reader = interaction.channel, _reader(interaction, body)
    if channel.locked and reader is None:
        raise DiscordError(403, 160005, "Thread is locked")
    message = Message.create(channel, body, files, INTERACTION_DEFAULT, reader)
    interaction.note_made(message)
    return message


def follow_up(fake, request, application_id, token):
    interaction = _by_token(fake, application_id, token)
    body, message = request.json or {}, interaction.original
    if interaction.answer_type == THINK and message.loading and not message.deleted:
        message.edit(body, request.files)
    else:
        if interaction.is_guest and interaction.follow_ups >= GUEST_FOLLOW_UPS:
            violation = f"{interaction.title} had more than {GUEST_FOLLOW_UPS} follow-ups"
            raise DiscordError(400, 40094, "Too many follow-up messages", violation=violation)
        message = _post(interaction, body, request.files)
        interaction.follow_ups += 1
        message.replies_to = interaction.original
    return message.payload()


def get_message(fake, _request, application_id, token, message_id=None):
    return _own_message(_by_token(fake, application_id, token), message_id).payload()


def edit_message(fake, request, application_id, token, message_id=None):
    interaction = _by_token(fake, application_id, token)
    message = _own_message(interaction, message_id)
    message.edit(request.json or {}, request.files)
    interaction.note_touched(message)
    return message.payload()


def delete_message(fake, _request, application_id, token, message_id=None):
    _own_message(_by_token(fake, application_id, token), message_id).delete()


def _by_token(fake, application_id, token):
    interaction = fake.interactions.get(token)
    if interaction is None or application_id != str(fake.application_id):
        raise DiscordError(404, 10015, "Unknown Webhook", violation="no such token")
    if interaction.age > TOKEN_SECONDS:
        violation = f"the token of {interaction.title} was used after 15 minutes"
        raise DiscordError(401, 50027, "Invalid Webhook Token", violation=violation)
    if interaction.expired:
        raise DiscordError(401, 50027, "Invalid Webhook Token")
    if interaction.original is None:
        early = f"the token of {interaction.title} was used before any answer"
        violation = None if interaction.disturbed else early
        raise DiscordError(404, 10015, "Unknown Webhook", violation=violation)
    interaction.channel.check_exists()
    return interaction


def _own_message(interaction, message_id):
    for message in (interaction.original, *interaction.messages):
        if message_id in (None, str(message.id)):
            message.check_exists()
            return message
    violation = f"message {message_id} does not belong to {interaction.title}"
    raise DiscordError(404, 10008, "Unknown Message", violation=violation)


_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ROUTES = [
    ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", callback),
    ("POST", _WEBHOOK, follow_up),
    *(
        (method, f"{_WEBHOOK}/messages/{target}", handler)
        for target in ("@original", "{message_id}")
        for method, handler in (
            ("GET", get_message),
            ("PATCH", edit_message),
            ("DELETE", delete_message),
        )
    ),
]
