package pathgrader;

/** An assignment's part of the worker: builds a case's input, calls the student, and writes what came out. */
interface Driver {
    void load(StudentCode code) throws Throwable;

    void answer(Wire wire) throws Throwable;
}
