package dev.decant.source;

import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.scratch.Scratch;
import dev.decant.source.SourceContext.Use;
import dev.decant.template.Rendered;
import java.io.File;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Makes targets of local files, named pipes and stdin. */
final class LocalFiles {
    static final String STDIN = "-";

    /** A file may be written again within one tick of its file system's clock, leaving its times as they were. */
    private static final long FINE_TICK_MILLIS = 50;

    private static final long COARSE_TICK_MILLIS = 2000;

    private final SourceContext context;
    private final Scratch scratch;
    private final Path base;
    private final Path project;
    private final Map<Path, Path> realFolders = new ConcurrentHashMap<>();

    LocalFiles(SourceContext context, Scratch scratch) {
        this.context = context;
        this.scratch = scratch;
        this.base = context.base().toAbsolutePath();
        this.project = context.project().toAbsolutePath().normalize();
    }

    ResolvedSource stdin() {
        InputStream leftOpen = new FilterInputStream(context.stdin()) {
            @Override
            public void close() {}
        };
        return new ResolvedSource("<stdin>", Origin.Kind.STREAM, null, canStream -> stream(leftOpen, canStream));
    }

    /** Whether the text is the very name of a file, so that it is no template, whatever it looks like. */
    boolean exists(String path) {
        return (new File(path).isAbsolute() ? new File(path) : new File(base.toFile(), path)).exists();
    }

    List<ResolvedSource> find(Rendered location) throws IOException {
        Place place = Place.of(location.name());
        String pattern = Disk.withSlashes(context.expandHome(location.text()));
        List<ResolvedSource> targets = new ArrayList<>();
        try {
            for (LocalNode node :
                    FileSearch.find(new LocalNode(base, true, false), pattern, place, context.reporter())) {
                targets.add(target(node.file(), new File(pattern).isAbsolute()));
            }
        } catch (AccessDeniedException e) {
            throw unreadable(Place.of(nameOf(Path.of(e.getFile()), true)));
        } catch (InvalidPathException e) {
            throw DecantException.usage(place, "this is not a valid path", "check it for stray characters");
        }
        return targets;
    }

    /** The name that a load would know the location by, had it named a file. */
    String nameOfAbsent(Rendered location) {
        String path = context.expandHome(location.text());
        return nameOf(base.resolve(path), path.startsWith("/"));
    }

    ResolvedSource target(Path file, boolean wasAbsolute) {
        String name = nameOf(file, wasAbsolute);
        if (Files.isRegularFile(file) || !Files.exists(file)) {
            return new ResolvedSource(name, Origin.Kind.FILE, file, canStream -> describe(file, Place.of(name)));
        }
        // Unlike a channel, this stream can tell how much a pipe holds.
        return new ResolvedSource(
                name, Origin.Kind.STREAM, null, canStream -> stream(new FileInputStream(file.toFile()), canStream));
    }

    private Content stream(InputStream stream, boolean canStream) throws IOException {
        return canStream ? Content.ofStream(stream, -1) : Content.copyOf(stream, scratch);
    }

    private String nameOf(Path file, boolean wasAbsolute) {
        String name;
        if (context.use() == Use.LOAD) {
            name = nameInProject(file.normalize()).toString();
        } else if (!wasAbsolute && file.startsWith(base) && !file.equals(base)) {
            name = file.subpath(base.getNameCount(), file.getNameCount()).toString();
        } else {
            name = file.toString();
        }
        return context.variables().secrets().redact(Disk.withSlashes(name));
    }

    /** One file gets one name, however the way to it or to the project was spelled. */
    private Path nameInProject(Path file) {
        if (file.startsWith(project)) {
            return project.relativize(file);
        }
        try {
            Path real = realFolder(Objects.requireNonNullElse(file.getParent(), file))
                    .resolve(file.getFileName());
            Path realProject = realFolder(project);
            return real.startsWith(realProject) ? realProject.relativize(real) : file;
        } catch (IOException absent) {
            return file;
        }
    }

    private Path realFolder(Path folder) throws IOException {
        Path real = realFolders.get(folder);
        if (real == null) {
            real = folder.toRealPath();
            realFolders.put(folder, real);
        }
        return real;
    }

    private Content describe(Path file, Place place) throws IOException {
        try {
            // Windows gives no time of the last change, so there every load hashes the file.
            if (context.use() != Use.LOAD || !Disk.isPosix(file)) {
                long size = Files.size(file);
                requireReadable(file, place);
                return Content.ofFile(file, size, null);
            }
            // Unlike the time of modification, the time of the last change cannot be set back.
            Map<String, Object> attributes = Files.readAttributes(file, "unix:size,lastModifiedTime,ctime");
            requireReadable(file, place);
            long size = (Long) Objects.requireNonNull(attributes.get("size"));
            Instant modified = instant(attributes, "lastModifiedTime");
            Instant changed = instant(attributes, "ctime");
            long tick = changed.truncatedTo(ChronoUnit.SECONDS).equals(changed) ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS;
            boolean isSettled = changed.plusMillis(tick).isBefore(Instant.now());
            return Content.ofFile(file, size, isSettled ? size + " " + digits(modified) + " " + digits(changed) : null)
                    .modifiedAt(modified);
        } catch (NoSuchFileException e) {
            throw FileSearch.noSuchFile(place);
        }
    }

    private static Instant instant(Map<String, Object> attributes, String name) {
        return ((FileTime) Objects.requireNonNull(attributes.get(name))).toInstant();
    }

    private static String digits(Instant time) {
        return time.getEpochSecond() + ":" + time.getNano();
    }

    private static void requireReadable(Path file, Place place) {
        if (!Files.isReadable(file)) {
            throw unreadable(place);
        }
    }

    /** Not an absence, which {@code missing} might pass over. */
    private static DecantException unreadable(Place place) {
        return DecantException.usage(place, "permission denied", "make it readable for this user");
    }
}
