package finalproject.system;

/**
 * Stands in for the JavaFX widget that the course's {@code Tile} extends, so that a handed-in
 * {@code Tile.java} compiles and runs with no window.
 */
public class TileComponent {
    /** What a click lambda compiles to. */
    public interface ClickHandler {
        void handle(Object event);
    }

    /** Drops its handler: nothing is ever clicked. */
    public static final class ClickProperty {
        private ClickProperty() {}

        public void set(ClickHandler handler) {}
    }

    private static final ClickProperty CLICKS = new ClickProperty();

    public TileType type;

    public TileComponent() {}

    public TileType getTileType() {
        return type;
    }

    public void initComponent(int x, int y, int width, int height) {}

    public void setText(String text) {}

    public ClickProperty onMouseClickedProperty() {
        return CLICKS;
    }
}
