-- A game in a public thread is shown to whoever can view the thread's channel. Discord tells the
-- bot nothing of an archived thread, so the channel above each one that was played in is kept.

CREATE TABLE public_threads (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    parent_channel_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel_id)
) WITHOUT ROWID;

-- A match that was moved keeps its old parent, so parent_channel_id alone proves nothing. A thread
-- has the ID of the message that it hangs from.
INSERT OR IGNORE INTO public_threads
SELECT server_id, channel_id, parent_channel_id FROM matches WHERE channel_id = parent_message_id;

INSERT OR IGNORE INTO public_threads
SELECT server_id, thread_id, channel_id FROM fixtures JOIN tournaments t ON t.id = tournament_id
WHERE thread_id IS NOT NULL;
