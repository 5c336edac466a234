OPEN, WALL = ".", "@"

# (label, row offset, column offset)
DIRECTIONS = [
    ("N", -1, 0), ("S", 1, 0), ("W", 0, -1), ("E", 0, 1),
    ("NW", -1, -1), ("NE", -1, 1), ("SW", 1, -1), ("SE", 1, 1),
]

def generate_case(random, size):
    row_count, column_count = size, random.randint((size + 1) // 2, size)
    start, goal = [(random.randint(0, row_count - 1), random.randint(0, column_count - 1)) for _ in range(2)]
    wall_probability = 0.4 * random.random()
    cells = [[WALL if random.random() > 1 - wall_probability else OPEN for _ in range(column_count)] for _ in range(row_count)]
    for row, column in [start, goal]:
        cells[row][column] = OPEN
    return {"grid": ["".join(row) for row in cells], "start": start, "goal": goal}

def is_open(grid, row, column):
    return row >= 0 and row < len(grid) and column >= 0 and column < len(grid[0]) and grid[row][column] == OPEN

def is_valid_case(case):
    return is_open(case.grid, *case.start) and is_open(case.grid, *case.goal)

def get_start(case):
    return case.start

def is_goal(case, state):
    return state == case.goal

def list_moves(case, state):
    row, column = state
    grid, moves = case.grid, []
    for label, r, c in DIRECTIONS:
        if not is_open(grid, row + r, column + c):
            continue
        if r == 0 or c == 0:
            moves.append((label, (row + r, column + c), 1))
        elif is_open(grid, row + r, column) and is_open(grid, row, column + c):
            moves.append((label, (row + r, column + c), math.sqrt(2)))
    return moves
