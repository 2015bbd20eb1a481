"""The filter with the words that staff have added. A change holds at once, in every process."""

from collections import defaultdict
from functools import lru_cache

from moderation.models import Word
from moderation.words.filter import Filter

Entries = tuple[tuple[str, str], ...]  # The name of a list, and an entry for it.


def added_entries() -> Entries:
    rows = Word.objects.order_by("text").values_list("kind", "text", "inside")
    return tuple((kind, f"*{text}*" if inside else text) for kind, text, inside in rows)


def current_filter() -> Filter:
    return filter_with(added_entries())


@lru_cache(maxsize=2)
def filter_with(entries: Entries) -> Filter:
    added = defaultdict(list)
    for kind, entry in entries:
        added[kind].append(entry)
    return Filter(added)
