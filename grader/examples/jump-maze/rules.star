# (label, row offset, column offset)
DIRECTIONS = [("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)]

def generate_case(random, size):
    max_jump = random.randint(1, size)
    return {"maze": [[random.randint(0, max_jump) for _ in range(size)] for _ in range(size)]}

def is_valid_case(case):
    side = len(case.maze)
    return side > 0 and all([len(row) == side and min(row) >= 0 for row in case.maze])

def get_start(case):
    return (0, 0)

def is_goal(case, state):
    return state == (len(case.maze) - 1, len(case.maze) - 1)

def list_moves(case, state):
    row, column = state
    jump, indices = case.maze[row][column], range(len(case.maze))
    targets = [(label, (row + r * jump, column + c * jump)) for label, r, c in DIRECTIONS]
    return [(label, cell, 1) for label, cell in targets if cell[0] in indices and cell[1] in indices]
