"""Declares slash commands, whose descriptions and choices are taken from the catalogue.

A command is named after its function, and an option after its parameter, less any final underscore.
Each such parameter is annotated with its type, and with its `Option` or just its description's key.
The bot does not start until `presenter/wording/venues.py` says where each command works.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial, wraps
from inspect import Signature, signature
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import discord
from discord import app_commands

from bot.discord_ui.interactions.failures import report
from bot.discord_ui.interactions.requests import Request
from bot.presenter.cards import MENU_LIMIT
from bot.presenter.learning.help import picker_text
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import CHOICE, VARIANT_CHOICE, choice_name
from bot.presenter.wording.venues import needed_by
from bot.rules.match import MAX_LENGTH, Variant

Command = app_commands.Command[Any, ..., None]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Completer = Callable[[Request, str], Awaitable[list[tuple[str, str]]]]
"""Gives a name and a value for each choice that fits what has been typed."""
Guard = Callable[[Request], None]
"""Refuses whoever may not use a command."""

Length = Annotated[app_commands.Range[int, 1, MAX_LENGTH] | None, "option.length"]

COMMANDS: list[Command | app_commands.Group | app_commands.ContextMenu] = []


class Option(NamedTuple):
    """An option that has fixed choices or is completed. Any other needs only its `key`."""

    key: str
    values: Iterable[str] = ()
    names: Family = CHOICE
    complete: Completer | None = None


VariantOption = Annotated[str | None, Option("option.variant", Variant, VARIANT_CHOICE)]


class Declarer(NamedTuple):
    """Decorates a function that takes a Request and the options, and makes it a command."""

    add: Callable[[Command], None]
    guard: Guard | None = None

    def __call__(self, key: str, public: bool = False) -> Callable[[Handler], Handler]:
        """A `public` command usually answers the whole channel, and so is deferred publicly."""
        return partial(self._declare, key, public)

    def _declare(self, key: str, public: bool, handler: Handler) -> Handler:
        @wraps(handler)
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            request = Request.of(interaction)
            request.require(needed_by((made.root_parent or made).name))
            if self.guard:
                self.guard(request)
            await handler(request, **given)

        first, *parameters = signature(handler).parameters.values()
        bare, options = [first], {}
        for each in parameters:
            kind, option = get_args(each.annotation)
            bare.append(each.replace(annotation=kind))
            options[each.name] = Option(option) if isinstance(option, str) else option
        # discord.py reads the options' types from here, and would misread anything beside them.
        vars(callback)["__signature__"] = Signature(bare)
        app_commands.describe(**{n: _text(o.key) for n, o in options.items()})(callback)
        app_commands.choices(**{n: _choices(o) for n, o in options.items() if o.values})(callback)
        app_commands.rename(**{n: n[:-1] for n in options if n.endswith("_")})(callback)
        made: Command = app_commands.Command(
            name=handler.__name__.removesuffix("_"),
            description=_text(key),
            callback=callback,
            extras={"public": public},
        )
        for name, option in options.items():
            if option.complete:
                _complete(made, name, option.complete)
        self.add(made)
        return handler


command = Declarer(COMMANDS.append)


def group(name: str, key: str, guard: Guard | None = None, **settings: Any) -> Declarer:
    """Declares a command that has subcommands, and returns the decorator for those."""
    made = app_commands.Group(name=name, description=_text(key), **settings)
    COMMANDS.append(made)
    return Declarer(made.add_command, guard)


def _text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(picker_text(Wording(), key), key=key)


def _choices(option: Option) -> list[app_commands.Choice[str]]:
    def name(value: str) -> str | app_commands.locale_str:
        return choice_name(Wording(), value) if value in LANGUAGES else _text(option.names[value])

    return [app_commands.Choice(name=name(value), value=str(value)) for value in option.values]


def _complete(made: Command, option: str, completer: Completer) -> None:
    @made.autocomplete(option)
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        request = Request.of(interaction)
        try:
            found = await completer(request, typed)
        except Exception as error:
            # discord.py would swallow it and leave the list spinning.
            await report(request, error)
            return []
        return [app_commands.Choice(name=n[:100], value=v) for n, v in found[:MENU_LIMIT]]
