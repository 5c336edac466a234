package pathgrader.support;

import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/** Compiled with code that writes files. Sends a debug file, which the sandbox would refuse, to the null device. */
public final class OutputFiles {
    private static final String NULL_DEVICE = File.separatorChar == '/' ? "/dev/null" : "NUL";

    private OutputFiles() {}

    /** Whether the file is relative, directly in /tmp, or in a directory of another machine. */
    private static boolean isDebugFile(File file) {
        File directory = file.getParentFile();
        return !file.isAbsolute() || directory != null && (directory.getPath().equals("/tmp") || Files.notExists(directory.toPath()));
    }

    public static String redirectTarget(String path) {
        return isDebugFile(new File(path)) ? NULL_DEVICE : path;
    }

    public static File redirectTarget(File file) {
        return new File(redirectTarget(file.getPath()));
    }

    /** A stream, writer or descriptor needs no redirection. */
    public static <T> T redirectTarget(T target) {
        return target;
    }

    // The rest replace the methods of Files that have the same signatures.

    public static Path write(Path path, byte[] bytes, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.write(path, bytes, options);
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.write(path, lines, options);
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.write(path, lines, charset, options);
    }

    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.writeString(path, text, options);
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.writeString(path, text, charset, options);
    }

    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? new BufferedWriter(Writer.nullWriter()) : Files.newBufferedWriter(path, options);
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? new BufferedWriter(Writer.nullWriter()) : Files.newBufferedWriter(path, charset, options);
    }

    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        return isDebugFile(path.toFile()) ? OutputStream.nullOutputStream() : Files.newOutputStream(path, options);
    }

    public static Path createFile(Path path) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.createFile(path);
    }

    public static Path createDirectory(Path path) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.createDirectory(path);
    }

    public static Path createDirectories(Path path) throws IOException {
        return isDebugFile(path.toFile()) ? path : Files.createDirectories(path);
    }
}
