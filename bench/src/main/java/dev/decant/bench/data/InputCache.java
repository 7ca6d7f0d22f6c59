package dev.decant.bench.data;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Generated inputs, made once and whole. A name has to say all that the content depends on, such as its size. */
public final class InputCache {
    /** Writes an input. */
    @FunctionalInterface
    public interface Generator<T> {
        void generate(T target) throws IOException;
    }

    private final Path root;

    public InputCache(Path root) {
        this.root = root;
    }

    /** Returns the file of this name, generating it if need be. */
    public Path file(String name, Generator<OutputStream> generator) throws IOException {
        return cached(name, path -> {
            try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16)) {
                generator.generate(bytes);
            }
        });
    }

    /** Returns the folder of this name, having the generator fill it if need be. */
    public Path folder(String name, Generator<Path> generator) throws IOException {
        return cached(name, path -> generator.generate(Files.createDirectory(path)));
    }

    private Path cached(String name, Generator<Path> generator) throws IOException {
        Path input = root.resolve(name);
        if (Files.notExists(input)) {
            System.err.println("  generating " + input);
            Path workshop = Files.createTempDirectory(Files.createDirectories(root), "partial-");
            try {
                generator.generate(workshop.resolve(name));
                Files.move(workshop.resolve(name), input);
            } finally {
                Folders.delete(workshop);
            }
        }
        return input;
    }
}
