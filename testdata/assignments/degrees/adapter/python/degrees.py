from __future__ import annotations

import degrees


def connect_people(casts: list[list[str]], source: str, target: str) -> tuple[list[str], list[str]] | None:
    with open("data/prefix.txt") as file:
        prefix = file.read().strip()
    degrees.movies.clear()
    degrees.movies.update({f"{prefix}{index}": cast for index, cast in enumerate(casts)})
    pairs = degrees.shortest_path(source, target)
    return None if pairs is None else ([movie for movie, _ in pairs], [source] + [person for _, person in pairs])
