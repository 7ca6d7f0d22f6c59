package dev.decant.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A job's folder on a mounted disk. */
record MountedFolder(String path) implements SharedFolder {
    @Override
    public boolean exists(String name) {
        return Files.exists(Path.of(path, name));
    }

    @Override
    public InputStream open(String name, long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(Path.of(path, name)).position(offset));
    }

    @Override
    public Path localFile(String name, Path scratch) throws IOException {
        return Path.of(path, name).toRealPath();
    }

    @Override
    public void publish(Path file, String name) throws IOException {
        // It makes no folders, so that a task which outlives its job leaves nothing behind.
        Files.move(file, Path.of(path, name), StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public String toString() {
        return path;
    }
}
