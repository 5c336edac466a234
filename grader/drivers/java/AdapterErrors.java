package pathgrader;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Decides whether an exception is a bug in the course's adapter. */
final class AdapterErrors {
    /** The course's top-level classes, separated by spaces; null if there is no adapter. */
    private static final String COURSE_CLASSES = System.getenv("GRADER_COURSE_CLASSES");

    private AdapterErrors() {}

    /** Whether the call stack of {@code thrown} has a frame of the course's, and none of the student's. */
    static boolean isRaisedByCourse(Throwable thrown, StudentCode code) {
        // The stack of an overflow is truncated, and a failed class initializer is reported again in its caller.
        if (COURSE_CLASSES == null || thrown instanceof VirtualMachineError || thrown instanceof LinkageError) {
            return false;
        }
        List<String> courseClasses = List.of(COURSE_CLASSES.split(" "));
        boolean hasCourseFrame = false;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (code.has(frame.getClassName())) {
                if (!courseClasses.contains(frame.getClassName().split("\\$", 2)[0])) {
                    return false;
                }
                hasCourseFrame = true;
            }
        }
        return hasCourseFrame;
    }

    /** Whether no value that the student's code returned can have caused {@code thrown}. */
    static boolean isIndependentOfStudent(Throwable thrown) {
        return !StepCounter.hasRecordedEntry() || thrown instanceof IOException || thrown instanceof UncheckedIOException;
    }
}
