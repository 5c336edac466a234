def generate_case(random, size):
    last_town = size - 1
    source, target = random.randint(0, last_town), random.randint(0, last_town)
    max_toll = random.choice([3, 10, 100])
    roads = [
        [random.randint(0, last_town), random.randint(0, last_town), random.randint(0, max_toll)]
        for _ in range(random.randint(0, 4 * size))
    ]
    return {"town_count": size, "roads": roads, "source": source, "target": target}

def is_valid_case(case):
    towns = range(case.town_count)
    are_roads_valid = all([len(road) == 3 and road[0] in towns and road[1] in towns and road[2] >= 0 for road in case.roads])
    return are_roads_valid and case.source in towns and case.target in towns

# Runs once for each case. Its entries become fields of `case` that students do not receive.
def prepare_case(case):
    outgoing_moves = [[] for _ in range(case.town_count)]
    for origin, destination, toll in case.roads:
        outgoing_moves[origin].append(("%d to %d" % (origin, destination), destination, toll))
    return {"outgoing_moves": outgoing_moves}

def get_start(case):
    return case.source

def is_goal(case, state):
    return state == case.target

def list_moves(case, state):
    return case.outgoing_moves[state]
