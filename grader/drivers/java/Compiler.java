package pathgrader;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one submission after another, from memory to memory, and stays warm between them. */
public final class Compiler {
    private Compiler() {}

    /** A source file, offered under the name of one class that it declares. */
    private static final class Source extends SimpleJavaFileObject {
        final int index;
        final String className;
        private final String text;

        Source(int index, URI uri, String className, String text) {
            super(uri, Kind.SOURCE);
            this.index = index;
            this.className = className;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Platforms rename files, so a public class may lie in a file of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    /** Shows the compiler the JDK, the course's jars, and the submission's other files when it asks for a class of theirs. */
    private static final class Files extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, List<JavaFileObject>> byPackage = new HashMap<>();
        final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        Files(JavaFileManager jdk) {
            super(jdk);
        }

        @Override
        public boolean hasLocation(Location location) {
            return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            if (location == StandardLocation.SOURCE_PATH) {
                return byPackage.getOrDefault(name, List.of());
            }
            return super.list(location, name, kinds, recurse);
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof Source source ? source.className : super.inferBinaryName(location, file);
        }

        @Override
        public boolean isSameFile(FileObject a, FileObject b) {
            return a.toUri().equals(b.toUri());
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    classes.put(name, bytes);
                    return bytes;
                }
            };
        }
    }

    public static void main(String[] args) throws IOException, java.net.URISyntaxException {
        Wire wire = new Wire();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager jdk = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        jdk.setLocation(StandardLocation.CLASS_PATH, CourseJars.listFiles());
        // Setting up every module takes longer than a student's few files do, and few use any but the first.
        List<String> all = List.of(args);
        List<String> baseOnly = new ArrayList<>(all);
        baseOnly.addAll(List.of("--limit-modules", "java.base"));
        List<List<String>> attempts = all.contains("--release") ? List.of(all) : List.of(baseOnly, all);
        wire.send('H');
        while (wire.receive()) {
            Files files = new Files(jdk);
            List<Source> roots = readSources(wire, files);
            DiagnosticCollector<JavaFileObject> diagnostics = null;
            boolean compiled = false;
            for (int attempt = 0; !compiled && attempt < attempts.size(); attempt++) {
                diagnostics = new DiagnosticCollector<>();
                files.classes.clear();
                compiled = javac.getTask(new StringWriter(), files, diagnostics, attempts.get(attempt), null, roots).call();
            }
            writeErrors(wire, diagnostics.getDiagnostics());
            wire.writeInt(compiled ? files.classes.size() : 0);
            if (compiled) {
                for (Map.Entry<String, ByteArrayOutputStream> entry : files.classes.entrySet()) {
                    wire.writeText(entry.getKey());
                    wire.writeBytes(entry.getValue().toByteArray());
                }
            }
            wire.send('A');
        }
    }

    /** Returns the files that must be compiled; the rest are only offered. */
    private static List<Source> readSources(Wire wire, Files files) throws java.net.URISyntaxException {
        List<Source> roots = new ArrayList<>();
        for (int index = 0, count = wire.readInt(); index < count; index++) {
            URI uri = new URI("memory", null, "/" + index + "/" + wire.readText(), null);
            String text = wire.readText();
            if (wire.readInt() == 1) {
                roots.add(new Source(index, uri, "", text));
            }
            for (int offered = wire.readInt(); offered > 0; offered--) {
                String name = wire.readText();
                String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
                files.byPackage.putIfAbsent(packageName, new ArrayList<>());
                files.byPackage.get(packageName).add(new Source(index, uri, name, text));
            }
        }
        return roots;
    }

    private static void writeErrors(Wire wire, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() instanceof Source) {
                errors.add(diagnostic);
            }
        }
        wire.writeInt(errors.size());
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            wire.writeInt(((Source) error.getSource()).index);
            wire.writeInt((int) error.getLineNumber());
            wire.writeInt((int) error.getPosition());
            wire.writeText(error.getCode());
            wire.writeText(error.getMessage(Locale.ROOT));
        }
    }
}
