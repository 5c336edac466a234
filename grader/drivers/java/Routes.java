package pathgrader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;

/** Builds a map as the course's builder does, and asks for its traversals, graphs and routes. */
final class Routes {
    private static final int FIRST_SERVICE_TASK = 2;
    private static final int REPORT_COSTS = 1;
    private static final int REPORT_GRAPHS = 2;
    private static final int REPORT_WAYPOINT_LIST = 3;

    /** One subclass of PathFindingService. */
    private static final class Service {
        final Member constructor;
        final boolean takesHealth;
        /** To the destination, to a tile, and through waypoints. */
        final Member[] findPath;
        final String[] graphNames;
        /** For each name, the field as the subclass sees it, and as the base class does. */
        final Member[][] graphs;

        Service(Class<?> type, Class<?> tile, String... graphNames) {
            this.graphNames = graphNames;
            takesHealth = graphNames.length > 1;
            constructor = takesHealth ? new Member(type, null, tile, int.class) : new Member(type, null, tile);
            findPath = new Member[] {
                new Member(type, "findPath", tile),
                new Member(type, "findPath", tile, tile),
                new Member(type, "findPath", tile, LinkedList.class),
            };
            graphs = new Member[graphNames.length][];
            for (int i = 0; i < graphs.length; i++) {
                graphs[i] = new Member[] {new Member(type, graphNames[i]), new Member(type.getSuperclass(), graphNames[i])};
            }
        }

        /** A subclass may declare a field again, and fill in either. */
        Object graph(Object service, int index) throws ReflectiveOperationException, Mismatch {
            Object graph = graphs[index][0].field().get(service);
            return graph == null && graphs[index][1].isField() ? graphs[index][1].field().get(service) : graph;
        }
    }

    private final Tiles tiles;
    private final Graphs graphs;
    private final Member fixMetro;
    private final Member[] ends;
    private final Member[] traversals;
    private final Service[] services;

    Routes(StudentCode code, Tiles tiles, Graphs graphs, Member fixMetro) throws ClassNotFoundException {
        this.tiles = tiles;
        this.graphs = graphs;
        this.fixMetro = fixMetro;
        Class<?> tile = tiles.tileClass;
        Class<?> traversal = code.loadClass("finalproject.GraphTraversal");
        ends = new Member[] {tiles.member("isStart"), tiles.member("isDestination")};
        traversals = new Member[] {new Member(traversal, "BFS", tile), new Member(traversal, "DFS", tile)};
        services = new Service[] {
            new Service(code.loadClass("finalproject.ShortestPath"), tile, "g"),
            new Service(code.loadClass("finalproject.FastestPath"), tile, "g"),
            new Service(code.loadClass("finalproject.SafestShortestPath"), tile, "costGraph", "damageGraph", "aggregatedGraph"),
        };
    }

    void answer(Wire wire) throws ReflectiveOperationException, Mismatch {
        Object start = readMap(wire);
        int task = wire.readInt();
        int health = wire.readInt();
        int report = wire.readInt();
        if (task < FIRST_SERVICE_TASK) {
            for (int queries = wire.readInt(); queries > 0; queries--) {
                wire.readInt(); // a traversal has one form
                tiles.writeAll(wire, traversals[task].call(null, tiles.readAll(wire).get(0)));
                wire.writeInt(0);
            }
            return;
        }
        Service kind = services[task - FIRST_SERVICE_TASK];
        Object service = kind.takesHealth ? kind.constructor.create(start, health) : kind.constructor.create(start);
        if (report == REPORT_GRAPHS) {
            for (int index = 0; index < kind.graphs.length; index++) {
                graphs.writeEdges(wire, kind.graph(service, index));
            }
            return;
        }
        for (int queries = wire.readInt(); queries > 0; queries--) {
            query(wire, kind, service, report);
        }
    }

    private void query(Wire wire, Service kind, Object service, int report) throws ReflectiveOperationException, Mismatch {
        int form = wire.readInt();
        ArrayList<Object> stops = tiles.readAll(wire);
        LinkedList<Object> waypoints = new LinkedList<>(stops.subList(1, stops.size() - 1));
        Object[][] forms = {{stops.get(0)}, {stops.get(0), stops.get(1)}, {stops.get(0), waypoints}};
        Object route = kind.findPath[form].call(service, forms[form]);
        tiles.writeAll(wire, route);

        Object[] path = report == REPORT_COSTS ? Tiles.itemsOf(route) : null;
        int costs = path == null || path.length < 2 ? 0 : Math.min(2, kind.graphs.length);
        wire.writeInt(costs);
        for (int index = 0; index < costs; index++) {
            Object graph = kind.graph(service, index);
            if (graph == null) {
                throw new Mismatch(kind.graphNames[index] + " is null after findPath, so its computePathCost cannot be called");
            }
            graphs.writeCost(wire, graph, new ArrayList<>(Arrays.asList(path)));
        }
        if (report == REPORT_WAYPOINT_LIST) {
            tiles.writeAll(wire, waypoints);
        }
    }

    /** Returns the start. */
    private Object readMap(Wire wire) throws ReflectiveOperationException, Mismatch {
        int rows = wire.readInt();
        int columns = wire.readInt();
        tiles.begin(rows * columns);
        ArrayList<Object> metros = new ArrayList<>();
        for (int number = 0; number < rows * columns; number++) {
            int letter = wire.readInt();
            Object tile = tiles.place(tiles.read(wire, letter), number / columns, number % columns);
            if (letter == 'M') {
                metros.add(tile);
            }
        }
        Object start = tiles.get(wire.readInt());
        ends[0].field().setBoolean(start, true);
        ends[1].field().setBoolean(tiles.get(wire.readInt()), true);
        if (metros.size() == 2) {
            fixMetro.call(metros.get(0), metros.get(1));
            fixMetro.call(metros.get(1), metros.get(0));
        }
        for (int joins = wire.readInt(); joins > 0; joins--) {
            tiles.join(wire.readInt(), wire.readInt());
        }
        return start;
    }
}
