package finalproject.system;

/** Stands in for the window's log panel. It prints, so that its lines join the student's captured output. */
public final class Logger {
    private static final Logger INSTANCE = new Logger();

    private Logger() {}

    public static Logger getInstance() {
        return INSTANCE;
    }

    public void logMessage(String message) {
        System.out.println(message);
    }

    public void logSystemMessage(String message) {
        System.out.println(message);
    }

    public void logErrorMessage(String message) {
        System.out.println(message);
    }
}
