from util import QueueFrontier

movies = {}


def shortest_path(source, target):
    frontier, paths = QueueFrontier([source]), {source: []}
    while frontier:
        person = frontier.remove_first()
        for movie, cast in movies.items():
            for other in cast if person in cast else []:
                if other not in paths:
                    paths[other] = paths[person] + [(movie, other)]
                    frontier.append(other)
    return paths.get(target)
