"""Running the bot, and the subcommands with which a host looks after it."""
