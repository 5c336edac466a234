def generate_case(random, size):
    return {"maze": ["." + "".join([random.choice([".", ".", "#"]) for _ in range(size - 1)])]}

def get_start(case):
    return (0, 0)

def is_goal(case, state):
    return state == (0, len(case.maze[0]) - 1)

def list_moves(case, state):
    column = state[1] + 1
    return [("R", (0, column), 1)] if case.maze[0][column:column + 1] == "." else []
