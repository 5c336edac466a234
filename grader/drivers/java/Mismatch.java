package pathgrader;

/** The submission lacks something that the assignment asks for. The message is meant for the student. */
final class Mismatch extends Exception {
    private static final long serialVersionUID = 1;

    Mismatch(String message) {
        super(message);
    }
}
