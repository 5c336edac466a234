package pathgrader;

import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Aborts a case that exceeds its step budget, or that the grader interrupts. Its thread polls for the interrupt frame. */
final class Supervisor extends Thread {
    private static final int INTERRUPTED = 0;
    private static final int STEP_LIMIT = 1;
    private static final int RECURSION_LIMIT = 2;
    private static final int POLL_INTERVAL_MILLIS = 20;
    /** How long interrupted code may take to unwind before the worker exits. */
    private static final int UNWIND_TIMEOUT_MILLIS = 100;
    /** The JVM records at most 1,024 frames. */
    private static final int DEEP_RECURSION_FRAMES = 1000;

    /** Unwinds the student's code. */
    private static final class AbortError extends Error {
        private static final long serialVersionUID = 1;

        AbortError() {
            super("the grader stopped this case", null, false, false);
        }
    }

    private final Wire wire;
    private final StudentCode code;
    private final Thread caseThread = currentThread();
    private final AbortError abortError = new AbortError();
    /** Methods that have exceeded a limit before. The step budget applies only within them. */
    private final Set<String> suspectMethods = new HashSet<>();
    private boolean matchesInnermostOnly;
    private long stepBudget;
    private long nextCheckStep = Long.MAX_VALUE;
    private boolean isCaseRunning;
    private int idleThreadCount;
    private int abortCause;
    private volatile CallStack abortedStack;

    Supervisor(Wire wire, StudentCode code) {
        super("supervisor");
        this.wire = wire;
        this.code = code;
        setDaemon(true);
    }

    /** Reads the step budget of the next case. */
    void readStepBudget() {
        stepBudget = (long) wire.readReal();
        nextCheckStep = stepBudget;
        matchesInnermostOnly = wire.readInt() == 1;
        for (int count = wire.readInt(); count > 0; count--) {
            suspectMethods.add(wire.readText());
        }
    }

    synchronized void beginCase() {
        if (idleThreadCount == 0) {
            idleThreadCount = activeCount();
        }
        isCaseRunning = true;
        abortedStack = null;
        StepCounter.resetCount(this);
    }

    /** Returns {@code tag}, unless the case was aborted: its reply is then replaced, even if the code caught the error. */
    synchronized char endCase(char tag) throws IOException {
        isCaseRunning = false;
        nextCheckStep = Long.MAX_VALUE;
        if (abortedStack == null) {
            if (tag == 'A') {
                wire.writeReal(StepCounter.getStepCount());
            }
            return tag;
        }
        if (abortCause == INTERRUPTED) {
            wire.receive();
            interrupted();
            notifyAll();
        }
        // A class whose initializer failed stays unusable.
        writeAbortReply(tag != 'M' && activeCount() <= idleThreadCount && !abortedStack.hasClassInitializer);
        return 'T';
    }

    boolean isAborted() {
        return abortedStack != null;
    }

    void checkStepCount(long stepCount) {
        if (abortedStack == null && stepCount >= nextCheckStep) {
            enforceStepBudget(stepCount);
        }
        if (abortedStack != null) {
            throw abortError;
        }
    }

    private synchronized void enforceStepBudget(long stepCount) {
        StackTraceElement[] trace = new Throwable().getStackTrace();
        CallStack stack = new CallStack(code).addFrames(trace);
        Set<String> methods = matchesInnermostOnly && !stack.methods.isEmpty() ? Set.of(stack.methods.iterator().next()) : stack.methods;
        if (stack.hasClassInitializer || Collections.disjoint(methods, suspectMethods)) {
            nextCheckStep = stepCount + stepBudget;
        } else if (abortedStack == null) {
            abortCause = trace.length >= DEEP_RECURSION_FRAMES ? RECURSION_LIMIT : STEP_LIMIT;
            abortedStack = stack;
        }
    }

    @Override
    public synchronized void run() {
        while (true) {
            try {
                wait(POLL_INTERVAL_MILLIS);
                if (isCaseRunning && wire.hasRequest()) {
                    interruptCase();
                }
            } catch (IOException | InterruptedException | OutOfMemoryError error) {
                // The grader kills a worker that does not reply to an interrupt.
                return;
            }
        }
    }

    private void interruptCase() throws IOException, InterruptedException {
        CallStack stack = new CallStack(code);
        for (Map.Entry<Thread, StackTraceElement[]> entry : getAllStackTraces().entrySet()) {
            if (entry.getKey() != caseThread) {
                stack.addFrames(entry.getValue());
            }
        }
        abortCause = INTERRUPTED;
        abortedStack = stack.addFrames(caseThread.getStackTrace());
        caseThread.interrupt();
        wait(UNWIND_TIMEOUT_MILLIS);
        if (isCaseRunning && abortedStack == stack) {
            writeAbortReply(false);
            wire.send('T');
            Runtime.getRuntime().halt(0);
        }
    }

    private void writeAbortReply(boolean isReusable) {
        wire.discard();
        wire.writeText(abortedStack.formatFrames());
        wire.writeInt(abortCause);
        wire.writeInt(isReusable ? 1 : 0);
    }
}
