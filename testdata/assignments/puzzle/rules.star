def generate_case(random, size):
    tiles = [random.choice([0, 1])]
    tiles += [1 - tiles[0]] + random.choice([[2, 3], [3, 2]])
    return {"tiles": [tiles[:2], tiles[2:]]}

def get_start(case):
    return tuple([tuple(row) for row in case.tiles])

def is_goal(case, state):
    return state == ((1, 2), (3, 0))

def list_moves(case, state):
    moves = []
    for label, mask in [("H", 1), ("V", 2)]:
        tiles = list(state[0] + state[1])
        blank = tiles.index(0)
        tiles[blank], tiles[blank ^ mask] = tiles[blank ^ mask], 0
        moves.append((label, (tuple(tiles[:2]), tuple(tiles[2:])), 1))
    return moves
