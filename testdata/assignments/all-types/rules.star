# A straight path whose length depends on every parameter, so a right answer shows that each was decoded.

def generate_case(random, size):
    return {
        "count": random.randint(0, size), "step_cost": 0.1, "name": "ab", "start": (1, 2), "heights": [[0], [-1]],
        "walls": [".#"], "groups": [[], ["x"]], "cells": [(0, 1)],
    }

def get_start(case):
    return case.start

def is_goal(case, state):
    wall_count = 1 if case.walls[0][1] == "#" else 0
    length = case.count + len(case.name) + case.heights[1][0] + wall_count + len(case.groups[1][0]) + case.cells[0][1]
    return state[1] == case.start[1] + length

def list_moves(case, state):
    return [("R", (state[0], state[1] + 1), case.step_cost)] if state[1] < 20 else []
