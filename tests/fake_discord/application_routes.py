"""Logging in and registering commands."""

from .chats import SERVER_INSTALL, USER_INSTALL
from .command_rules import check_commands
from .errors import DiscordError, require
from .snowflakes import snowflake

NEW_COMMANDS_A_DAY = 200


def get_user(fake, _request):
    return fake.bot_user


def get_application(fake, _request):
    installs = [SERVER_INSTALL, USER_INSTALL] if fake.user_installs else [SERVER_INSTALL]
    defaults = {"scopes": ["applications.commands"], "permissions": "0"}
    config = {str(kind): {"oauth2_install_params": defaults} for kind in installs}
    return {
        "id": str(fake.application_id),
        "name": fake.bot_user["username"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": fake.owner,
        "verify_key": "0" * 64,
        "flags": 0,
        "integration_types_config": config,
    }


def get_gateway(fake, _request):
    return {
        "url": fake.gateway.url,
        "shards": fake.shards,
        "session_start_limit": {
            "total": 1000,
            "remaining": max(0, 1000 - fake.gateway.identifies),
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        },
    }


def get_commands(fake, _request, application_id):
    _check_application(fake, application_id)
    return [*fake.commands.values(), *filter(None, [fake.entry_point])]


def put_commands(fake, request, application_id):
    _check_application(fake, application_id)
    commands = request.json or []
    if fake.entry_point and fake.entry_point not in commands:
        raise DiscordError(400, 50240, "You cannot remove this app's Entry Point command")
    commands = [command for command in commands if command != fake.entry_point]
    check_commands(commands)
    for_users = any(USER_INSTALL in (each.get("integration_types") or ()) for each in commands)
    require(fake.user_installs or not for_users, "user installs are off in the portal")
    created = fake.commands_created + sum(new["name"] not in fake.commands for new in commands)
    if created > NEW_COMMANDS_A_DAY:
        raise DiscordError(
            400,
            30034,
            "Max number of daily application command creates has been reached (200)",
            violation=f"more than {NEW_COMMANDS_A_DAY} new commands in a day",
        )
    fake.commands_created = created
    fake.command_puts += 1
    fake.commands = {command["name"]: _registered(fake, command) for command in commands}
    return list(fake.commands.values())


def _registered(fake, command):
    known = fake.commands.get(command["name"])
    permissions = command.get("default_member_permissions")
    return (
        {"description": ""}
        | command
        | {
            "id": known["id"] if known else str(snowflake()),
            "application_id": str(fake.application_id),
            "version": str(snowflake()),
            "default_member_permissions": None if permissions is None else str(permissions),
        }
    )


def _check_application(fake, application_id):
    if application_id != str(fake.application_id):
        raise DiscordError(404, 10002, "Unknown Application", violation="wrong application ID")


ROUTES = [
    ("GET", "/users/@me", get_user),
    ("GET", "/oauth2/applications/@me", get_application),
    ("GET", "/gateway/bot", get_gateway),
    ("GET", "/applications/{application_id}/commands", get_commands),
    ("PUT", "/applications/{application_id}/commands", put_commands),
]
