package dev.decant.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * The launcher keeps the connectors, the server and their libraries off the class path, every jar of which Java opens at each
 * start. They lie in the installation that the property {@code decant.home} names; without it, on the class path.
 */
public final class Plugins {
    private static final ClassLoader LOADER = openLoader();

    private Plugins() {}

    /** The implementations that {@code META-INF/services} lists. */
    public static <T> Iterable<T> of(Class<T> service) {
        return ServiceLoader.load(service, LOADER);
    }

    private static ClassLoader openLoader() {
        String home = System.getProperty("decant.home");
        if (home == null) {
            return Plugins.class.getClassLoader();
        }
        try (Stream<Path> files = Files.list(Path.of(home, "lib", "connectors"))) {
            List<URL> jars = new ArrayList<>();
            for (Path jar : files.sorted().toList()) {
                jars.add(jar.toUri().toURL());
            }
            return new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
