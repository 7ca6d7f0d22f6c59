package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the files that a path, a folder or a glob stands for, on any file system. */
public final class FileSearch {
    private static final String ANY_DEPTH = "**";
    private static final List<String> UNFINISHED =
            List.of(".part", ".partial", ".filepart", ".tmp", ".crdownload", ".download", "~", "_temporary");

    private final List<String> parts = new ArrayList<>();
    private final Map<String, Glob> globs = new HashMap<>();
    private final Set<Path> files =
            new TreeSet<>(Comparator.comparing(Path::toString).thenComparing(path -> path));
    private final Set<String> documents = new TreeSet<>();
    private final Set<Path> links = new HashSet<>();

    private FileSearch(String pattern) {
        for (String part : pattern.split("/", -1)) {
            if (part.startsWith(ANY_DEPTH) && !part.equals(ANY_DEPTH)) {
                parts.addAll(List.of(ANY_DEPTH, part.substring(1)));
            } else if (!part.isEmpty()) {
                parts.add(part);
            }
        }
    }

    /**
     * Returns at least one file, sorted by path. A folder stands for all the files below it. Wildcards and folders
     * pass over hidden and unfinished files and over a project's own; documents are reported as skipped.
     *
     * @param place the pattern as it may be shown
     * @throws DecantException if there is no such file
     */
    public static List<Path> find(Path base, String pattern, Place place, Reporter reporter) throws IOException {
        Path literal = base.resolve(pattern);
        boolean exists = Files.exists(literal);
        if (exists && !Files.isDirectory(literal)) {
            return List.of(literal);
        }
        if (!exists && !Glob.hasWildcard(pattern)) {
            throw noSuchFile(place);
        }
        FileSearch search = new FileSearch(exists ? "" : pattern);
        search.descend(exists ? literal : base.resolve(pattern.startsWith("/") ? "/" : ""), 0);
        if (!search.documents.isEmpty()) {
            String names = NotData.list(List.copyOf(search.documents));
            reporter.warn(place, "skipped as not data: " + names, "to read such a file, name it");
        }
        if (search.files.isEmpty()) {
            throw DecantException.missing(
                    place,
                    exists ? "the folder holds no data files" : "no file matches",
                    "check the path, or allow that with --missing skip");
        }
        return search.withoutAliases();
    }

    /** The error for a file that is not there. */
    public static DecantException noSuchFile(Place place) {
        return DecantException.missing(place, "no such file", "check the path, or allow that with --missing skip");
    }

    /** Matches the parts from {@code index} on below a folder; with none left, takes all that it holds. */
    private void descend(Path folder, int index) throws IOException {
        String part = index < parts.size() ? parts.get(index) : "*";
        int next = Math.min(index + 1, parts.size());
        if (part.equals(ANY_DEPTH)) {
            descend(folder, next);
            for (Path entry : next < parts.size() ? entries(folder, "*") : List.<Path>of()) {
                if (isFolder(entry)) {
                    descend(entry, index);
                }
            }
            return;
        }
        boolean isLiteral = index < parts.size() && (!Glob.hasWildcard(part) || Files.exists(folder.resolve(part)));
        for (Path entry : isLiteral ? List.of(folder.resolve(part)) : entries(folder, part)) {
            if (isLiteral ? Files.isDirectory(entry) : isFolder(entry)) {
                descend(entry, next);
            } else if (next == parts.size() && (!isLiteral || Files.exists(entry))) {
                take(entry, part);
            }
        }
    }

    private void take(Path file, String part) {
        String name = file.getFileName().toString();
        if (part.endsWith("*") && NotData.isDocument(name)) {
            documents.add(name);
        } else {
            files.add(file);
        }
    }

    private List<Path> entries(Path folder, String part) throws IOException {
        Glob glob = globs.computeIfAbsent(part, Glob::new);
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path entry : listing) {
                String name = entry.getFileName().toString();
                if (glob.matches(name) && !isPassedOver(name, part) && !belongsToProject(entry, name)) {
                    entries.add(entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return entries;
    }

    private static boolean isPassedOver(String name, String part) {
        for (String ending : UNFINISHED) {
            if (name.endsWith(ending) && !part.endsWith(ending)) {
                return true;
            }
        }
        return (name.startsWith(".") && !part.startsWith(".")) || NotData.isLitter(name);
    }

    private static boolean belongsToProject(Path entry, String name) {
        return switch (name) {
            case ".decant", "decant.yaml" -> true;
            case "warehouse" ->
                Files.exists(entry.resolveSibling(".decant")) || Files.exists(entry.resolveSibling("decant.yaml"));
            default -> false;
        };
    }

    /** Follows a symbolic link, unless it leads back to a folder on the way to it. */
    private boolean isFolder(Path entry) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException vanished) {
            return false;
        }
        if (!attributes.isSymbolicLink()) {
            return attributes.isDirectory();
        }
        links.add(entry);
        if (!Files.isDirectory(entry)) {
            return false;
        }
        Path target = entry.toRealPath();
        for (Path above = entry.getParent(); above != null; above = above.getParent()) {
            if (above.toRealPath().equals(target)) {
                return false;
            }
        }
        return true;
    }

    /** A link such as {@code latest.csv} beside its target must not double its rows. The real name is kept. */
    private List<Path> withoutAliases() throws IOException {
        if (!links.isEmpty()) {
            List<Path> realFirst = new ArrayList<>(files);
            realFirst.sort(Comparator.comparing(this::isReachedByLink));
            Set<Path> seen = new HashSet<>();
            for (Path file : realFirst) {
                if (Files.isDirectory(file) || (Files.exists(file) && !seen.add(file.toRealPath()))) {
                    files.remove(file);
                }
            }
        }
        return List.copyOf(files);
    }

    private boolean isReachedByLink(Path path) {
        Path parent = path.getParent();
        return links.contains(path) || (parent != null && isReachedByLink(parent));
    }
}
