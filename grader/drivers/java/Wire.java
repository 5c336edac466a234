package pathgrader;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The channel to the grader: reads one frame at a time, and builds the reply to it. */
final class Wire {
    private static final int HEADER = 5;
    private static final int PIPEFUL = 1 << 16;

    private final InputStream requests;
    private final OutputStream answers;
    private byte[] request = new byte[1 << 14];
    private int position;
    private byte[] reply = new byte[1 << 14];
    private int length = HEADER;

    Wire() throws IOException {
        requests = new FileInputStream(System.getenv("GRADER_REQUESTS"));
        answers = new FileOutputStream(System.getenv("GRADER_ANSWERS"));
    }

    /** Waits for the next frame; false once the grader has gone. Only one is ever on its way. */
    boolean receive() throws IOException {
        int filled = 0;
        for (int size = HEADER; filled < size; ) {
            int count = requests.read(request, filled, Math.min(request.length - filled, PIPEFUL));
            if (count < 0) {
                return false;
            }
            filled += count;
            position = 0;
            size = filled < HEADER ? HEADER : HEADER + readInt();
            if (size > request.length) {
                request = Arrays.copyOf(request, size);
            }
        }
        position = HEADER;
        return true;
    }

    /** The tag of the last frame received. */
    char getTag() {
        return (char) request[HEADER - 1];
    }

    /** Whether a frame has arrived that is not yet received. */
    boolean hasRequest() throws IOException {
        return requests.available() > 0;
    }

    int readInt() {
        byte[] bytes = request;
        int at = position;
        position = at + 4;
        return bytes[at] & 255 | (bytes[at + 1] & 255) << 8 | (bytes[at + 2] & 255) << 16 | bytes[at + 3] << 24;
    }

    int[][] readMatrix(int rows, int columns) {
        int[][] matrix = new int[rows][columns];
        for (int[] row : matrix) {
            for (int column = 0; column < columns; column++) {
                row[column] = readInt();
            }
        }
        return matrix;
    }

    double readReal() {
        return Double.longBitsToDouble(readInt() & 0xffffffffL | (long) readInt() << 32);
    }

    byte[] readBytes() {
        int size = readInt();
        position += size;
        return Arrays.copyOfRange(request, position - size, position);
    }

    String readText() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    void writeInt(int value) {
        reserve(4);
        put(length, value);
        length += 4;
    }

    void writeReal(double value) {
        long bits = Double.doubleToRawLongBits(value);
        writeInt((int) bits);
        writeInt((int) (bits >>> 32));
    }

    void writeBytes(byte[] bytes) {
        writeInt(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, reply, length, bytes.length);
        length += bytes.length;
    }

    void writeText(String text) {
        if (text == null) {
            writeInt(-1);
        } else {
            writeBytes(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Forgets a reply that was begun. */
    void discard() {
        length = HEADER;
    }

    void send(char tag) throws IOException {
        put(0, length - HEADER);
        reply[4] = (byte) tag;
        answers.write(reply, 0, length);
        discard();
    }

    private void put(int at, int value) {
        reply[at] = (byte) value;
        reply[at + 1] = (byte) (value >> 8);
        reply[at + 2] = (byte) (value >> 16);
        reply[at + 3] = (byte) (value >> 24);
    }

    private void reserve(int size) {
        if (length + size > reply.length) {
            reply = Arrays.copyOf(reply, Math.max(length + size, 2 * reply.length));
        }
    }
}
