-- A server may publish a page for its club. Its address holds a random slug, so that it gives away
-- no Discord ID, and a server with no slug has no page. A person can keep their name off it.

ALTER TABLE servers ADD COLUMN page_slug TEXT;
CREATE UNIQUE INDEX servers_by_page ON servers (page_slug) WHERE page_slug IS NOT NULL;

ALTER TABLE players ADD COLUMN name_on_page INTEGER NOT NULL DEFAULT 1;
