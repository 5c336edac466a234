package pathgrader;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * The student's System.out and System.err. Past a cap for each case it only remembers the last few
 * things printed, and formats nothing, so that printing costs next to no time.
 */
final class Console extends PrintStream {
    /** Sent at once, so that they are seen even if the case never ends. */
    private static final int EAGER_LINES = 8;
    private static final int TAIL_PIECES = 32;

    /** A printf that may never be needed. */
    private record Deferred(String format, Object[] arguments) {}

    private final OutputStream target;
    private final int cap;
    private final StringBuilder pending = new StringBuilder();
    private final Object[] tail = new Object[TAIL_PIECES];
    private long skippedPieces;
    private int printed;
    private int lines;

    Console(int cap) {
        super(OutputStream.nullOutputStream());
        this.target = new FileOutputStream(FileDescriptor.out);
        this.cap = cap;
    }

    synchronized void endCase() {
        if (skippedPieces > TAIL_PIECES) {
            pending.append("\n[... output left out ...]\n");
        }
        for (long piece = Math.max(0, skippedPieces - TAIL_PIECES); piece < skippedPieces; piece++) {
            String text = show(tail[(int) (piece % TAIL_PIECES)]);
            pending.append(text, Math.max(0, text.length() - cap), text.length());
        }
        send();
        skippedPieces = 0;
        printed = 0;
        lines = 0;
    }

    private static String show(Object piece) {
        if (piece instanceof Deferred deferred) {
            Object[] values = deferred.arguments == null ? new Object[0] : deferred.arguments;
            for (Object value : values) {
                if (!isConstant(value)) {
                    return "…\n";
                }
            }
            try {
                return String.format(deferred.format, values);
            } catch (IllegalArgumentException badFormat) {
                return deferred.format;
            }
        }
        return isConstant(piece) ? String.valueOf(piece) : "…";
    }

    /** Anything else may have changed since it was printed. */
    private static boolean isConstant(Object value) {
        return value == null || value instanceof String || value instanceof Integer || value instanceof Long
                || value instanceof Double || value instanceof Character || value instanceof Boolean;
    }

    private void put(Object piece) {
        if (printed >= cap) {
            tail[(int) (skippedPieces++ % TAIL_PIECES)] = piece;
        } else {
            pass(piece instanceof Deferred call ? String.format(call.format, call.arguments) : String.valueOf(piece));
        }
    }

    private synchronized void pass(String text) {
        int room = Math.max(0, cap - printed);
        pending.append(text, 0, Math.min(text.length(), room));
        printed += Math.min(text.length(), room);
        if (text.length() > room) {
            put(text.substring(room));
        }
        if (printed >= cap || text.endsWith("\n") && lines++ < EAGER_LINES) {
            send();
        }
    }

    /** Passes on what is waiting. */
    synchronized void send() {
        if (pending.length() > 0) {
            try {
                target.write(pending.toString().getBytes(StandardCharsets.UTF_8));
            } catch (IOException closedByTheStudent) {
                setError();
            }
            pending.setLength(0);
        }
    }

    @Override public void print(String text) { put(text); }
    @Override public void print(Object value) { put(value); }
    @Override public void print(boolean value) { put(value); }
    @Override public void print(char value) { put(value); }
    @Override public void print(int value) { put(value); }
    @Override public void print(long value) { put(value); }
    @Override public void print(float value) { put(value); }
    @Override public void print(double value) { put(value); }
    @Override public void print(char[] text) { put(new String(text)); }
    @Override public void println() { put("\n"); }
    @Override public void println(String text) { print(text); println(); }
    @Override public void println(Object value) { print(value); println(); }
    @Override public void println(boolean value) { print(value); println(); }
    @Override public void println(char value) { print(value); println(); }
    @Override public void println(int value) { print(value); println(); }
    @Override public void println(long value) { print(value); println(); }
    @Override public void println(float value) { print(value); println(); }
    @Override public void println(double value) { print(value); println(); }
    @Override public void println(char[] text) { print(text); println(); }
    @Override public void write(int value) { put((char) (value & 255)); }
    @Override public void flush() {}
    @Override public void close() {}

    @Override
    public void write(byte[] bytes, int offset, int length) {
        put(new String(bytes, offset, length, StandardCharsets.UTF_8));
    }

    @Override
    public PrintStream format(String format, Object... arguments) {
        put(new Deferred(format, arguments));
        return this;
    }

    @Override
    public PrintStream format(Locale locale, String format, Object... arguments) {
        return format(format, arguments);
    }
}
