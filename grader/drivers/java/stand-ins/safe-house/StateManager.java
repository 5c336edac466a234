package finalproject.system;

/** Stands in for the window's state, which the click handler of the course's {@code Tile} refers to. */
public final class StateManager {
    /** The part of JavaFX's boolean property that the course uses. */
    public static final class Flag {
        private boolean value;

        private Flag() {}

        public boolean get() {
            return value;
        }

        public void set(boolean value) {
            this.value = value;
        }
    }

    /** Nested, so that it cannot clash with the window's own {@code Controller}. */
    public static final class WaypointController {
        private WaypointController() {}

        /** Does nothing: waypoints reach student code as an argument of {@code findPath}. */
        public void addWaypoint(Tile tile) {}
    }

    private static final StateManager INSTANCE = new StateManager();

    public final Flag isInWaypointSelection = new Flag();
    public final WaypointController controller = new WaypointController();

    private StateManager() {}

    public static StateManager getInstance() {
        return INSTANCE;
    }
}
