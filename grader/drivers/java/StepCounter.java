package pathgrader;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedList;

/** Counts the steps of a case. The grader inserts calls to its public methods into the student's classes. */
public final class StepCounter {
    /** The steps between two calls of {@link Supervisor#checkStepCount}. */
    private static final int INTERVAL = 1 << 10;
    private static final int COPIED_ITEMS_PER_STEP = 16;
    private static final int SCANNED_ITEMS_PER_STEP = 2;

    private static Supervisor supervisor;
    private static int remainingSteps;
    private static long grantedSteps;
    private static boolean hasRecordedEntry;

    private StepCounter() {}

    static void resetCount(Supervisor owner) {
        supervisor = owner;
        hasRecordedEntry = false;
        remainingSteps = INTERVAL;
        grantedSteps = INTERVAL;
    }

    static long getStepCount() {
        return grantedSteps - remainingSteps;
    }

    static boolean hasRecordedEntry() {
        return hasRecordedEntry;
    }

    /** Called, if there is an adapter, on entry to each of the student's methods. */
    public static void recordEntry() {
        hasRecordedEntry = true;
    }

    /** Called on each loop back-edge, and on entry to each method that makes calls. */
    public static void countStep() {
        if (--remainingSteps < 0) {
            startInterval();
        }
    }

    /** Called before a method that may copy all items of {@code receiver}. */
    public static void countCopy(Object receiver) {
        if (receiver instanceof StringBuilder text) {
            remainingSteps -= text.length() / (4 * COPIED_ITEMS_PER_STEP);
        } else if (receiver instanceof ArrayList<?> list && list.getClass() == ArrayList.class) {
            remainingSteps -= list.size() / COPIED_ITEMS_PER_STEP;
        }
        countStep();
    }

    /** Called before a method that may compare all items of {@code receiver}. */
    public static void countScan(Object receiver) {
        Class<?> type = receiver == null ? null : receiver.getClass();
        if (type == ArrayList.class || type == LinkedList.class || type == ArrayDeque.class) {
            remainingSteps -= ((java.util.Collection<?>) receiver).size() / SCANNED_ITEMS_PER_STEP;
            countStep();
        }
    }

    /** If the supervisor throws, no steps are granted, so every later step throws too and no handler can resume a loop. */
    private static void startInterval() {
        grantedSteps = getStepCount();
        remainingSteps = 0;
        supervisor.checkStepCount(grantedSteps);
        grantedSteps += INTERVAL;
        remainingSteps = INTERVAL;
    }
}
