package pathgrader;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** The jars among the course's support files. */
final class CourseJars {
    private CourseJars() {}

    static List<File> listFiles() {
        List<File> files = new ArrayList<>();
        for (String path : System.getenv().getOrDefault("GRADER_JARS", "").split(File.pathSeparator)) {
            if (!path.isEmpty()) {
                files.add(new File(path));
            }
        }
        return files;
    }

    /** A loader of the JDK and the jars. */
    static ClassLoader createLoader() {
        List<File> files = listFiles();
        URL[] urls = new URL[files.size()];
        for (int index = 0; index < urls.length; index++) {
            try {
                urls[index] = files.get(index).toURI().toURL();
            } catch (MalformedURLException error) {
                throw new IllegalStateException(error);
            }
        }
        ClassLoader jdk = ClassLoader.getPlatformClassLoader();
        return files.isEmpty() ? jdk : new URLClassLoader(urls, jdk);
    }
}
