package pathgrader;

import java.util.HashMap;
import java.util.Map;

/** Loads a submission from memory. The driver has another loader, so no class here can replace one of its. */
final class StudentCode extends ClassLoader {
    /** The full name of the first class that the assignment asks for. */
    final String mainClass;

    private final Map<String, byte[]> classes = new HashMap<>();

    StudentCode(Wire wire) {
        super(CourseJars.createLoader());
        mainClass = wire.readText();
        for (int count = wire.readInt(); count > 0; count--) {
            classes.put(wire.readText(), wire.readBytes());
        }
    }

    boolean has(String name) {
        return classes.containsKey(name);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
