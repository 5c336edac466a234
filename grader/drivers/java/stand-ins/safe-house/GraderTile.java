package finalproject.system;

/**
 * The tile of the graph and queue levels, so that a mistake in a student's tile classes costs nothing there.
 * It must compile against any handed-in {@code Tile}, so it asks for nothing but the plain constructor.
 */
public class GraderTile extends Tile {
    public GraderTile() {
        super();
    }
}
