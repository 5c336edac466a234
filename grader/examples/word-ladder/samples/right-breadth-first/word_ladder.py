from __future__ import annotations

from collections import deque


def find_ladder(words: list[str], start: str, goal: str) -> list[str]:
    dictionary, letters = set(words), sorted(set("".join(words)))
    ladders = {start: [start]}
    frontier = deque([start])
    while frontier:
        word = frontier.popleft()
        for index in range(len(word)):
            for letter in letters:
                neighbour = word[:index] + letter + word[index + 1 :]
                if neighbour in dictionary and neighbour not in ladders:
                    ladders[neighbour] = ladders[word] + [neighbour]
                    frontier.append(neighbour)
    return ladders.get(goal, [])
