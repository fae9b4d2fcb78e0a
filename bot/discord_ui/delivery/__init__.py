"""Sends boards and the outbox's messages to their channels.

Where the bot cannot post, as in a chat, a board goes through an interaction's token. That lasts 15
minutes and allows five follow-ups. A ping follows up the channel's latest interaction, and is lost
if there is none. An old board may stay there, and refuses its taps.
"""
