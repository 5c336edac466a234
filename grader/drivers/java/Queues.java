package pathgrader;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;

/** Runs level 3's scripts on a student's TilePriorityQ. */
final class Queues {
    private final Tiles tiles;
    private final Member constructor;
    private final Member removeMin;
    private final Member updateKeys;

    Queues(StudentCode code, Tiles tiles) throws ClassNotFoundException {
        this.tiles = tiles;
        Class<?> queue = code.loadClass("finalproject.TilePriorityQ");
        constructor = new Member(queue, null, ArrayList.class);
        removeMin = new Member(queue, "removeMin");
        updateKeys = new Member(queue, "updateKeys", tiles.tileClass, tiles.tileClass, double.class);
    }

    void runScript(Wire wire) throws ReflectiveOperationException, Mismatch {
        for (int scriptCount = wire.readInt(); scriptCount > 0; scriptCount--) {
            runOnNewQueue(wire);
        }
    }

    private void runOnNewQueue(Wire wire) throws ReflectiveOperationException, Mismatch {
        int tileCount = tiles.readLoose(wire);
        for (int tile = 0; tile < tileCount; tile++) {
            tiles.estimate.field().setDouble(tiles.get(tile), wire.readReal());
        }
        ArrayList<Object> given = tiles.first(wire.readInt());
        Object queue = constructor.create(given);
        int secondQueueSize = wire.readInt();
        if (secondQueueSize > 0) {
            constructor.create(new ArrayList<>(tiles.first(tileCount).subList(tileCount - secondQueueSize, tileCount)));
        }
        for (int stepCount = wire.readInt(); stepCount > 0; stepCount--) {
            int overriddenIndex = wire.readInt();
            if (overriddenIndex == Tiles.NONE) {
                runStep(wire, queue);
            } else {
                // The scaling probe overrides one costEstimate for the duration of one step.
                Object tile = tiles.get(overriddenIndex);
                double originalKey = tiles.estimate.field().getDouble(tile);
                tiles.estimate.field().setDouble(tile, wire.readReal());
                runStep(wire, queue);
                tiles.estimate.field().setDouble(tile, originalKey);
            }
        }
        tiles.writeAll(wire, given);
    }

    private void runStep(Wire wire, Object queue) throws ReflectiveOperationException, Mismatch {
        boolean mayThrow = wire.readInt() == 1;
        int tileIndex = wire.readInt();
        if (tileIndex == Tiles.NONE) {
            tiles.write(wire, call(mayThrow, removeMin, queue));
        } else {
            Object tile = tiles.get(tileIndex);
            call(mayThrow, updateKeys, queue, tile, tiles.get(wire.readInt()), wire.readReal());
            tiles.write(wire, tiles.predecessor.field().get(tile));
            wire.writeReal(tiles.estimate.field().getDouble(tile));
        }
    }

    private static Object call(boolean mayThrow, Member method, Object queue, Object... values)
            throws ReflectiveOperationException, Mismatch {
        try {
            return method.call(queue, values);
        } catch (InvocationTargetException thrown) {
            if (mayThrow && !(thrown.getCause() instanceof VirtualMachineError)) {
                return null;
            }
            throw thrown;
        }
    }
}
