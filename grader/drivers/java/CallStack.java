package pathgrader;

import java.util.LinkedHashSet;
import java.util.Set;

/** The distinct frames of the student's own code, innermost first. */
final class CallStack {
    private final StudentCode code;
    private final Set<String> frames = new LinkedHashSet<>();
    final Set<String> methods = new LinkedHashSet<>();
    boolean hasClassInitializer;

    CallStack(StudentCode code) {
        this.code = code;
    }

    CallStack addFrames(StackTraceElement[] trace) {
        StackTraceElement previous = null;
        for (StackTraceElement frame : trace) {
            hasClassInitializer |= frame.getMethodName().equals("<clinit>");
            String className = frame.getClassName();
            if (!frame.equals(previous) && code.has(className)) {
                String method = className.substring(className.lastIndexOf('.') + 1) + "." + frame.getMethodName();
                methods.add(method);
                frames.add(frame.getFileName() + ":" + frame.getLineNumber() + " in " + method);
            }
            previous = frame;
        }
        return this;
    }

    /** One frame per line. */
    String formatFrames() {
        return String.join("\n", frames);
    }
}
