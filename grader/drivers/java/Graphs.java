package pathgrader;

import java.util.ArrayList;

/** Calls a student's Graph: for level 2's scripts, and to read what the route levels built. */
final class Graphs {
    private static final int ADD = 0;
    private static final int EDGES = 1;
    private static final int NEIGHBORS = 2;
    private static final int COST = 3;
    private static final int NEW_EDGE = 4;

    private final Tiles tiles;
    private final Class<?> graphClass;
    private final Member constructor;
    private final Member addEdge;
    private final Member getAllEdges;
    private final Member getNeighbors;
    private final Member computePathCost;
    private Class<?> edgeClass;
    private Member origin;
    private Member destination;
    private Member weight;

    Graphs(StudentCode code, Tiles tiles) throws ClassNotFoundException {
        this.tiles = tiles;
        graphClass = code.loadClass("finalproject.Graph");
        constructor = new Member(graphClass, null, ArrayList.class);
        addEdge = new Member(graphClass, "addEdge", tiles.tileClass, tiles.tileClass, double.class);
        getAllEdges = new Member(graphClass, "getAllEdges");
        getNeighbors = new Member(graphClass, "getNeighbors", tiles.tileClass);
        computePathCost = new Member(graphClass, "computePathCost", ArrayList.class);
    }

    void runScript(Wire wire) throws ReflectiveOperationException, Mismatch {
        int count = tiles.readLoose(wire);
        if (wire.readInt() == 1) {
            for (int tile = 1; tile < count; tile++) {
                tiles.join(tile - 1, tile);
            }
        }
        Object[] graphs = new Object[2];
        for (int steps = wire.readInt(), current = 0; steps > 0; steps--) {
            int step = wire.readInt();
            if (graphs[current] == null && step != NEW_EDGE) {
                graphs[current] = constructor.create(tiles.first(count));
            }
            Object graph = graphs[current];
            switch (step) {
                case ADD -> addEdge.call(graph, tiles.get(wire.readInt()), tiles.get(wire.readInt()), wire.readReal());
                case EDGES -> writeEdges(wire, graph);
                case NEIGHBORS -> tiles.writeAll(wire, getNeighbors.call(graph, tiles.get(wire.readInt())));
                case COST -> writeCost(wire, graph, tiles.readAll(wire));
                case NEW_EDGE -> tryNewEdge(wire);
                default -> current = 1 - current;
            }
        }
    }

    void writeCost(Wire wire, Object graph, ArrayList<Object> path) throws ReflectiveOperationException, Mismatch {
        wire.writeReal(computePathCost.call(graph, path) instanceof Number cost ? cost.doubleValue() : Double.NaN);
    }

    void writeEdges(Wire wire, Object graph) throws ReflectiveOperationException, Mismatch {
        Object[] edges = graph == null ? null : Tiles.itemsOf(getAllEdges.call(graph));
        wire.writeInt(edges == null ? Tiles.NONE : edges.length);
        for (int i = 0; edges != null && i < edges.length; i++) {
            writeEdge(wire, edges[i]);
        }
    }

    private void writeEdge(Wire wire, Object edge) throws ReflectiveOperationException, Mismatch {
        if (edge != null && edge.getClass() != edgeClass) {
            edgeClass = edge.getClass();
            origin = new Member(edgeClass, "origin");
            destination = new Member(edgeClass, "destination");
            weight = new Member(edgeClass, "weight");
        }
        tiles.write(wire, edge == null ? null : origin.field().get(edge));
        tiles.write(wire, edge == null ? null : destination.field().get(edge));
        wire.writeReal(edge != null && weight.field().get(edge) instanceof Number number ? number.doubleValue() : Double.NaN);
    }

    /** The weight is whole, so a constructor may take it as an int or as a double. */
    private void tryNewEdge(Wire wire) throws ReflectiveOperationException, Mismatch {
        for (Class<?> nested : graphClass.getDeclaredClasses()) {
            if (nested.getSimpleName().equals("Edge")) {
                Object edge = new Member(nested, null, tiles.tileClass, tiles.tileClass, int.class)
                        .create(tiles.get(wire.readInt()), tiles.get(wire.readInt()), wire.readInt());
                tiles.write(wire, new Member(nested, "getStart").call(edge));
                tiles.write(wire, new Member(nested, "getEnd").call(edge));
                writeEdge(wire, edge);
                return;
            }
        }
        throw new Mismatch("Graph has no class Edge in it; keep it where the starter has it");
    }
}
