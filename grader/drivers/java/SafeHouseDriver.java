package pathgrader;

/** Passes each case to the part that knows its kind. */
final class SafeHouseDriver implements Driver {
    private static final int MAP = 0;
    private static final int TILE = 1;
    private static final int FIX_METRO = 2;
    private static final int GRAPH = 3;

    private Tiles tiles;
    private Graphs graphs;
    private Queues queues;
    private Routes routes;
    private Member fixMetro;
    private Member[] rideCosts;

    @Override
    public void load(StudentCode code) throws ReflectiveOperationException {
        tiles = new Tiles(code);
        Class<?> metro = code.loadClass("finalproject.tiles.MetroTile");
        fixMetro = new Member(metro, "fixMetro", tiles.tileClass);
        rideCosts = new Member[] {new Member(metro, "metroTimeCost"), new Member(metro, "metroDistanceCost")};
        graphs = new Graphs(code, tiles);
        queues = new Queues(code, tiles);
        routes = new Routes(code, tiles, graphs, fixMetro);
    }

    @Override
    public void answer(Wire wire) throws ReflectiveOperationException, Mismatch {
        switch (wire.readInt()) {
            case MAP -> routes.answer(wire);
            case TILE -> tiles.describe(wire, tiles.create(wire.readInt()));
            case FIX_METRO -> fixMetro(wire);
            case GRAPH -> graphs.runScript(wire);
            default -> queues.runScript(wire);
        }
    }

    private void fixMetro(Wire wire) throws ReflectiveOperationException, Mismatch {
        tiles.begin(2);
        for (int made = 0; made < 2; made++) {
            tiles.place(tiles.read(wire, wire.readInt()), wire.readInt(), wire.readInt());
        }
        Object metro = tiles.get(0);
        fixMetro.call(metro, tiles.get(1));
        for (Member cost : rideCosts) {
            wire.writeReal(cost.field().getDouble(metro));
        }
    }
}
