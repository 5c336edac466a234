package pathgrader;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;

/** The worker: loads one submission, then answers one case at a time. Arguments: a driver's class, the stack in bytes. */
public final class Host extends Thread {
    private static final int STEP_COUNTER_FEATURE = 2;

    private final Driver driver;
    private final Wire wire = new Wire();
    private Console console;
    private StudentCode code;
    private Supervisor supervisor;
    private boolean triedToRead;
    /** Let go when memory runs out, so that there is room to say so. */
    private byte[] reserve = new byte[1 << 16];

    private Host(Driver driver, long stackBytes) throws IOException {
        super(null, null, "main", stackBytes);
        this.driver = driver;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        new Host((Driver) Class.forName(args[0]).getDeclaredConstructor().newInstance(), Long.parseLong(args[1])).start();
    }

    @Override
    public void run() {
        try {
            wire.writeInt(STEP_COUNTER_FEATURE);
            wire.send('H');
            if (wire.receive()) {
                prepare();
                for (boolean loading = true; loading || wire.receive(); loading = false) {
                    if (wire.getTag() == 'B') {
                        supervisor.readStepBudget();
                        wire.send('R');
                        continue;
                    }
                    supervisor.beginCase();
                    char tag = supervisor.endCase(step(loading));
                    console.endCase();
                    wire.send(tag);
                }
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void prepare() {
        console = new Console(wire.readInt());
        wire.readInt(); // the length of the program
        code = new StudentCode(wire);
        supervisor = new Supervisor(wire, code);
        supervisor.start();
        System.setOut(console);
        System.setErr(console);
        System.setIn(new InputStream() {
            @Override
            public int read() {
                triedToRead = true;
                return -1;
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                console.endCase();
            }
        });
    }

    private char step(boolean loading) {
        triedToRead = false;
        try {
            if (loading) {
                driver.load(code);
                return 'R';
            }
            driver.answer(wire);
            return 'A';
        } catch (Throwable thrown) {
            wire.discard();
            return supervisor.isAborted() && !(thrown instanceof OutOfMemoryError) ? 'T' : describe(thrown);
        }
    }

    private char describe(Throwable thrown) {
        while ((thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
                && thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        if (thrown instanceof OutOfMemoryError) {
            reserve = null;
            wire.writeText("");
            wire.writeText(new CallStack(code).addFrames(thrown.getStackTrace()).formatFrames());
            return 'M';
        }
        boolean isInAdapter = AdapterErrors.isRaisedByCourse(thrown, code);
        boolean isCourseError = isInAdapter && AdapterErrors.isIndependentOfStudent(thrown);
        String prefix = isCourseError ? "" : isInAdapter ? "the course's adapter cannot use your code or its result: " : "your code threw ";
        String message = thrown instanceof Mismatch ? thrown.getMessage() : prefix + thrown;
        wire.writeText(triedToRead ? message + " after reading System.in, which is empty: the input is in the arguments" : message);
        wire.writeText(new CallStack(code).addFrames(thrown.getStackTrace()).formatFrames());
        return thrown instanceof StackOverflowError ? 'O' : isCourseError ? 'E' : 'X';
    }
}
