package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the files that a path, a folder or a glob stands for, by the same rules on every file system.
 *
 * @param <N> the file system's nodes
 */
public final class FileSearch<N extends FileNode<N>> {
    private static final String ANY_DEPTH = "**";

    private static final List<String> UNFINISHED =
            List.of(".part", ".partial", ".filepart", ".tmp", ".crdownload", ".download", "~", "_temporary");

    /** Where a node really lies, and whether a link is on the way to it. */
    private record Way(String realPath, boolean hasLink) {}

    private final List<String> parts = new ArrayList<>();
    private final Map<String, Glob> globs = new HashMap<>();
    private final Map<N, Way> files = new LinkedHashMap<>();
    private final Set<String> documents = new TreeSet<>();
    private final Set<String> followedLinks = new HashSet<>();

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
     * pass over hidden and unfinished files; documents are reported as skipped.
     *
     * @param base the folder that a relative pattern starts from
     * @param place the pattern as it may be shown
     * @throws DecantException if there is no such file
     */
    public static <N extends FileNode<N>> List<N> find(N base, String pattern, Place place, Reporter reporter)
            throws IOException {
        N literal = base.lookUp(pattern);
        if (literal != null && !literal.isFolder()) {
            return List.of(literal);
        }
        if (literal == null && !Glob.hasWildcard(pattern)) {
            throw noSuchFile(place);
        }
        FileSearch<N> search = new FileSearch<>(literal == null ? pattern : "");
        N top = literal != null ? literal : pattern.startsWith("/") ? base.lookUp("/") : base;
        if (top != null) {
            search.descend(top, new Way(top.realPath(), false), 0);
        }
        if (!search.documents.isEmpty()) {
            String names = NotData.list(List.copyOf(search.documents));
            reporter.warn(place, "skipped as not data: " + names, "to read such a file, name it");
        }
        if (search.files.isEmpty()) {
            String folder = pattern.replaceFirst("(?s)[^/]*[*?\\[{].*", "");
            boolean isThere = literal != null || folder.isEmpty() || base.lookUp(folder) != null;
            throw (literal != null ? Absence.EMPTY_FOLDER : isThere ? Absence.NO_MATCH : Absence.NO_FOLDER).at(place);
        }
        return search.withoutAliases();
    }

    /** The error for a file that is not there. */
    public static DecantException noSuchFile(Place place) {
        return Absence.NO_FILE.at(place);
    }

    /** Matches the parts from {@code index} on below a folder; with none left, takes all that it holds. */
    private void descend(N folder, Way way, int index) throws IOException {
        String part = index < parts.size() ? parts.get(index) : "*";
        int next = Math.min(index + 1, parts.size());
        if (part.equals(ANY_DEPTH)) {
            descend(folder, way, next);
            for (N entry : next < parts.size() ? entries(folder, "*") : List.<N>of()) {
                if (entry.isFolder()) {
                    enter(entry, way, index);
                }
            }
            return;
        }
        N literal = index < parts.size() ? folder.lookUp(part) : null;
        if (literal != null && literal.isFolder()) {
            descend(literal, new Way(literal.realPath(), way.hasLink()), next);
        } else if (literal != null && next == parts.size()) {
            files.put(literal, wayTo(literal, way));
        } else if (Glob.hasWildcard(part)) {
            for (N entry : entries(folder, part)) {
                if (entry.isFolder()) {
                    enter(entry, way, next);
                } else if (next == parts.size() && part.endsWith("*") && NotData.isDocument(nameOf(entry))) {
                    documents.add(nameOf(entry));
                } else if (next == parts.size()) {
                    files.put(entry, wayTo(entry, way));
                }
            }
        }
    }

    /** Follows a link once, and not at all if it leads back to a folder above it. */
    private void enter(N folder, Way outer, int index) throws IOException {
        Way way = wayTo(folder, outer);
        boolean leadsUp = asFolder(outer.realPath()).startsWith(asFolder(way.realPath()));
        if (!folder.isLink() || (!leadsUp && followedLinks.add(index + way.realPath()))) {
            descend(folder, way, index);
        }
    }

    private Way wayTo(N entry, Way outer) throws IOException {
        return entry.isLink()
                ? new Way(entry.realPath(), true)
                : new Way(asFolder(outer.realPath()) + nameOf(entry), outer.hasLink());
    }

    private List<N> entries(N folder, String part) throws IOException {
        Glob glob = globs.computeIfAbsent(part, Glob::new);
        return sorted(folder.entries(name -> glob.matches(name) && !isPassedOver(name, part)));
    }

    private static boolean isPassedOver(String name, String part) {
        for (String ending : UNFINISHED) {
            if (name.endsWith(ending) && !part.endsWith(ending)) {
                return true;
            }
        }
        return (name.startsWith(".") && !part.startsWith(".")) || NotData.isLitter(name);
    }

    /** A link such as {@code latest.csv} beside its target must not double its rows. The real name is kept. */
    private List<N> withoutAliases() {
        Set<String> seen = new HashSet<>();
        for (Way way : files.values()) {
            if (!way.hasLink()) {
                seen.add(way.realPath());
            }
        }
        files.values().removeIf(way -> way.hasLink() && !seen.add(way.realPath()));
        return sorted(List.copyOf(files.keySet()));
    }

    private List<N> sorted(List<N> nodes) {
        List<N> sorted = new ArrayList<>(nodes);
        sorted.sort(Comparator.comparing(FileNode::path));
        return sorted;
    }

    private String nameOf(N node) {
        return node.path().substring(node.path().lastIndexOf('/') + 1);
    }

    private static String asFolder(String path) {
        return path.endsWith("/") ? path : path + "/";
    }
}
