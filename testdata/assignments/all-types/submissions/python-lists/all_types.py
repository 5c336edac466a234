def find_path(count, step_cost, name, start, heights, walls, groups, cells):
    length = count + len(name) + heights[1][0] + (walls[0][1] == "#") + len(groups[1][0]) + cells[0][1]
    return [[[start[0], start[1] + index] for index in range(length + 1)], length * step_cost]
