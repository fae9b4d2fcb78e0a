"""Long lists, a page at a time."""


def nearest_page(wanted: int, items: int, size: int) -> tuple[int, int]:
    """Returns the page to show and how many there are. An empty list has one."""
    pages = max(1, -(-items // size))
    return min(max(wanted, 1), pages), pages
