"""The map as a graph. Costs are in fifths, so that they are whole numbers."""


def steps(grid, cell):
    row, col = cell
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    found = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "m"]
    if grid[row][col] == "M":
        metros = [(r, c) for r, line in enumerate(grid) for c, letter in enumerate(line) if letter == "M"]
        found += [metro for metro in metros if metro != cell and metro not in found]
    return found


def step_cost(grid, costs, a, b):
    distance, time, damage = costs[b[0]][b[1]]
    if grid[a[0]][a[1]] == grid[b[0]][b[1]] == "M":
        apart = abs(a[0] - b[0]) + abs(a[1] - b[1])
        return 25 * apart, apart, 5 * damage
    return 5 * distance, 5 * time, 5 * damage
