package finalproject.system;

/** The kinds of tile. {@code Moutain} is spelt as the course spells it, since student code names it. */
public enum TileType {
    Plain,
    Forest,
    Moutain,
    Metro,
    Facility,
    Desert,
    ZombieInfectedRuin
}
