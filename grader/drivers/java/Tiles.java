package pathgrader;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;

/** Makes the tiles of one case, and knows them by identity, since students overwrite IDs, costs and lists. */
final class Tiles {
    static final int NONE = -1;
    private static final int FOREIGN = -2;

    /** Of each kind: its letter, its class and its type. */
    private static final String LETTERS = "pdmfMr";
    private static final String[] CLASSES = {"Plain", "Desert", "Mountain", "Facility", "Metro", "ZombieInfectedRuin"};
    private static final String[] TYPES = {"Plain", "Desert", "Moutain", "Facility", "Metro", "ZombieInfectedRuin"};

    final Class<?> tileClass;
    final Member estimate;
    final Member predecessor;
    private final Member[] costs;
    private final Member type;
    private final Member nodeId;
    private final Member row;
    private final Member column;
    private final Member addNeighbor;
    private final Member[] constructors = new Member[CLASSES.length];
    private final Object[] types = new Object[TYPES.length];
    private final Member plainConstructor;

    private ArrayList<Object> made = new ArrayList<>();
    private Map<Object, Integer> numbers;

    Tiles(StudentCode code) throws ReflectiveOperationException {
        tileClass = code.loadClass("finalproject.system.Tile");
        costs = new Member[] {member("distanceCost"), member("timeCost"), member("damageCost")};
        estimate = member("costEstimate");
        predecessor = member("predecessor");
        type = member("type");
        nodeId = member("nodeID");
        row = member("xCoord");
        column = member("yCoord");
        addNeighbor = new Member(tileClass, "addNeighbor", tileClass);
        Class<?> tileType = code.loadClass("finalproject.system.TileType");
        for (int kind = 0; kind < CLASSES.length; kind++) {
            constructors[kind] = new Member(code.loadClass("finalproject.tiles." + CLASSES[kind] + "Tile"), null);
            types[kind] = tileType.getField(TYPES[kind]).get(null);
        }
        String own = "finalproject.system.GraderTile";
        plainConstructor = code.has(own) ? new Member(code.loadClass(own), null) : constructors[0];
    }

    Member member(String field) {
        return new Member(tileClass, field);
    }

    /** Forgets the last case's tiles. */
    void begin(int count) {
        made = new ArrayList<>(count);
        numbers = new IdentityHashMap<>(count);
    }

    Object get(int number) {
        return made.get(number);
    }

    ArrayList<Object> first(int count) {
        return new ArrayList<>(made.subList(0, count));
    }

    /** A tile as its own constructor leaves it. */
    Object create(int letter) throws ReflectiveOperationException, Mismatch {
        return constructors[LETTERS.indexOf(letter)].create();
    }

    Object place(Object tile, int atRow, int atColumn) throws ReflectiveOperationException, Mismatch {
        row.field().setInt(tile, atRow);
        column.field().setInt(tile, atColumn);
        return tile;
    }

    /** Reads a map's tile. What a student's constructor got wrong is overwritten, so that it costs only level 0. */
    Object read(Wire wire, int letter) throws ReflectiveOperationException, Mismatch {
        Object tile;
        try {
            tile = create(letter);
        } catch (Mismatch | ReflectiveOperationException broken) {
            if (letter == 'M') {
                throw broken;
            }
            tile = plainConstructor.create();
        }
        for (Member cost : costs) {
            cost.field().setDouble(tile, wire.readInt());
        }
        return add(tile, LETTERS.indexOf(letter), wire.readInt());
    }

    /** Begins a script's case: walkable tiles of our own class, with no neighbours. Returns how many. */
    int readLoose(Wire wire) throws ReflectiveOperationException, Mismatch {
        int count = wire.readInt();
        begin(count);
        for (int number = 0; number < count; number++) {
            Object tile = place(plainConstructor.create(), number / 12, number % 12);
            for (Member cost : costs) {
                cost.field().setDouble(tile, 1);
            }
            add(tile, 0, wire.readInt());
        }
        return count;
    }

    private Object add(Object tile, int kind, int id) throws ReflectiveOperationException, Mismatch {
        // A Tile of the student's own need not have a type.
        if (type.isField()) {
            type.field().set(tile, types[kind]);
        }
        nodeId.field().setInt(tile, id);
        numbers.put(tile, made.size());
        made.add(tile);
        return tile;
    }

    void join(int a, int b) throws ReflectiveOperationException, Mismatch {
        addNeighbor.call(get(a), get(b));
    }

    void describe(Wire wire, Object tile) throws ReflectiveOperationException, Mismatch {
        for (Member cost : costs) {
            wire.writeReal(cost.field().getDouble(tile));
        }
        wire.writeText(String.valueOf(type.isField() ? type.field().get(tile) : null));
    }

    void write(Wire wire, Object tile) {
        wire.writeInt(tile == null ? NONE : numbers.getOrDefault(tile, FOREIGN));
    }

    void writeAll(Wire wire, Object list) throws Mismatch {
        Object[] tiles = itemsOf(list);
        wire.writeInt(tiles == null ? NONE : tiles.length);
        for (int i = 0; tiles != null && i < tiles.length; i++) {
            write(wire, tiles[i]);
        }
    }

    /** Reads a count, and that many tiles. */
    ArrayList<Object> readAll(Wire wire) {
        ArrayList<Object> tiles = new ArrayList<>();
        for (int count = wire.readInt(); count > 0; count--) {
            tiles.add(get(wire.readInt()));
        }
        return tiles;
    }

    static Object[] itemsOf(Object list) throws Mismatch {
        if (list == null || list instanceof Collection) {
            return list == null ? null : ((Collection<?>) list).toArray();
        }
        throw new Mismatch("your method returned a " + list.getClass().getSimpleName() + ", not an ArrayList; keep the starter's signatures");
    }
}
