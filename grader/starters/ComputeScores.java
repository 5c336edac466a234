import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs the grader on this folder: every check, or whatever the arguments ask for. Leave this file as it is. */
public final class ComputeScores {
    private ComputeScores() {}

    public static void main(String[] args) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of(program()));
        command.addAll(args.length == 0 ? List.of("--all") : List.of(args));
        ProcessBuilder grader = new ProcessBuilder(command).inheritIO();
        // The JDK that an IDE brings is seldom on PATH.
        String jdk = System.getProperty("java.home");
        if (new File(jdk, "bin/javac").isFile() || new File(jdk, "bin/javac.exe").isFile()) {
            grader.environment().putIfAbsent("JAVA_HOME", jdk);
        }
        try {
            System.exit(grader.start().waitFor());
        } catch (IOException error) {
            System.err.println(error.getMessage());
            System.err.println("Run this in the folder that holds bin/. If bin/ has nothing for "
                    + system() + ", ask the course staff for it.");
            System.exit(2);
        }
    }

    private static String system() {
        String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return name.startsWith("windows") ? "windows" : name.startsWith("mac") ? "macos" : "linux";
    }

    /** The kit's program for this computer, else the one on PATH. */
    private static String program() {
        String own = System.getProperty("os.arch").equals("aarch64") ? "aarch64" : "x86_64";
        // An Arm laptop runs x86 programs, and an x86 JDK may be running on one.
        for (String processor : List.of(own, "x86_64", "aarch64")) {
            String name = system().equals("windows") ? "grader.exe" : "grader";
            File program = new File("bin/" + system() + "-" + processor, name);
            // Not every way of unpacking a zip keeps a program executable.
            if (program.isFile() && (program.canExecute() || program.setExecutable(true))) {
                return program.getAbsolutePath();
            }
        }
        return "grader";
    }
}
