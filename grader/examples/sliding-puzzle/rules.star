# The direction in which the blank moves: (label, row offset, column offset)
DIRECTIONS = [("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)]

# A state is a tuple of the tiles in row-major order. 0 is the blank.
def create_goal(tile_count):
    return tuple(list(range(1, tile_count)) + [0])

def list_slides(state, column_count):
    blank_index, slides = list(state).index(0), []
    for label, r, c in DIRECTIONS:
        row, column = blank_index // column_count + r, blank_index % column_count + c
        if row in range(len(state) // column_count) and column in range(column_count):
            tiles, tile_index = list(state), row * column_count + column
            tiles[blank_index], tiles[tile_index] = tiles[tile_index], 0
            slides.append((label, tuple(tiles), 1))
    return slides

def generate_case(random, size):
    row_count, column_count = random.choice([(2, 2), (2, 3), (3, 2), (3, 3)])
    previous_state, state = None, create_goal(row_count * column_count)
    for _ in range(size):
        next_states = [slide[1] for slide in list_slides(state, column_count) if slide[1] != previous_state]
        previous_state, state = state, random.choice(next_states)

    # Swapping two tiles makes a board unsolvable. On 3 × 3, proving that takes 181,440 states.
    if len(state) < 9 and random.randint(0, 3) == 3:
        state = [{1: 2, 2: 1}.get(tile, tile) for tile in state]
    return {"tiles": [state[row * column_count:(row + 1) * column_count] for row in range(row_count)]}

def is_valid_case(case):
    tiles = get_start(case)
    return len(tiles) > 0 and sorted(tiles) == list(range(len(tiles)))

def get_start(case):
    return tuple([tile for row in case.tiles for tile in row])

def is_goal(case, state):
    return state == create_goal(len(state))

def list_moves(case, state):
    return list_slides(state, len(case.tiles[0]))
