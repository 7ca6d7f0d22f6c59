package dev.decant.parquet;

import static java.util.stream.Collectors.toSet;

import dev.decant.duckdb.Sql;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where two lists of parts with one schema may differ. All their other rows are the same, and in the same order. An
 * edit copies the row groups that it does not touch, so these are found without decoding any.
 */
public record PartDifference(List<Range> removed, List<Range> added) {
    /** Neighbouring rows of a part. */
    public record Range(Part part, long first, long rows) {
        public boolean isWhole() {
            return rows == part.rows();
        }
    }

    /** A whole part, or one of its row groups. Two with different signatures cannot be the same. */
    private record Piece(
            Range range, String signature, @Nullable StoredGroup group) {}

    public static PartDifference of(List<Part> before, List<Part> after) throws IOException {
        Set<Path> shared = new HashSet<>(filesOf(before));
        shared.retainAll(filesOf(after));
        boolean mayShareGroups = shared.size() < before.size() && shared.size() < after.size();
        Predicate<Part> isSplit = part -> mayShareGroups && !shared.contains(part.file());
        List<Piece> old = piecesOf(before, isSplit);
        Map<String, Deque<Integer>> positions = new HashMap<>();
        for (int index = 0; index < old.size(); index++) {
            positions
                    .computeIfAbsent(old.get(index).signature, unseen -> new ArrayDeque<>())
                    .add(index);
        }
        PartDifference difference = new PartDifference(new ArrayList<>(), new ArrayList<>());
        int next = 0;
        for (Piece piece : piecesOf(after, isSplit)) {
            Deque<Integer> candidates = positions.getOrDefault(piece.signature, new ArrayDeque<>());
            while (!candidates.isEmpty() && candidates.getFirst() < next) {
                candidates.removeFirst();
            }
            if (!candidates.isEmpty() && isSame(old.get(candidates.getFirst()), piece)) {
                old.subList(next, candidates.getFirst()).forEach(lost -> add(lost.range, difference.removed));
                next = candidates.getFirst() + 1;
            } else {
                // One candidate is tried, and only once, so that groups of one size cost no more than others.
                candidates.pollFirst();
                add(piece.range, difference.added);
            }
        }
        old.subList(next, old.size()).forEach(lost -> add(lost.range, difference.removed));
        return difference;
    }

    /** For parts of two schemas, in which the same bytes may be other values. */
    public static PartDifference whole(List<Part> removed, List<Part> added) {
        return new PartDifference(rangesOf(removed), rangesOf(added));
    }

    public boolean isEmpty() {
        return removed.isEmpty() && added.isEmpty();
    }

    public static long rowsIn(List<Range> ranges) {
        return ranges.stream().mapToLong(Range::rows).sum();
    }

    /** A query for the rows of some ranges, of which there is at least one. */
    public static String select(List<Range> ranges, Schema schema) {
        StringJoiner query = new StringJoiner(" UNION ALL ");
        List<Path> whole = ranges.stream()
                .filter(Range::isWhole)
                .map(range -> range.part.file())
                .toList();
        if (!whole.isEmpty()) {
            query.add("FROM " + Sql.readParquet(whole));
        }
        for (Range range : ranges) {
            if (!range.isWhole()) {
                query.add("SELECT " + Sql.names(schema.names()) + " FROM "
                        + PartEditor.numbered(schema, List.of(range.part)) + " WHERE " + PartEditor.ROW + " BETWEEN "
                        + range.first + " AND " + (range.first + range.rows - 1));
            }
        }
        return query.toString();
    }

    private static List<Piece> piecesOf(List<Part> parts, Predicate<Part> isSplit) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        for (Part part : parts) {
            if (isSplit.test(part)) {
                for (StoredGroup group : StoredGroup.allOf(part)) {
                    Range range = new Range(part, group.firstRow, group.rows);
                    pieces.add(new Piece(range, group.rows + " " + group.sizes(), group));
                }
            } else {
                pieces.add(
                        new Piece(new Range(part, 0, part.rows()), part.file().toString(), null));
            }
        }
        return pieces;
    }

    private static boolean isSame(Piece one, Piece other) throws IOException {
        if (one.group == null || other.group == null) {
            return one.range.part.file().equals(other.range.part.file());
        }
        try (RandomAccessFile first = new RandomAccessFile(one.group.file.toFile(), "r");
                RandomAccessFile second = new RandomAccessFile(other.group.file.toFile(), "r")) {
            for (int column = one.group.sizes().size() - 1; column >= 0; column--) {
                if (!one.group
                        .read(column, first)
                        .pages()
                        .equals(other.group.read(column, second).pages())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void add(Range range, List<Range> ranges) {
        Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
        if (last != null && last.part.file().equals(range.part.file()) && last.first + last.rows == range.first) {
            ranges.set(ranges.size() - 1, new Range(last.part, last.first, last.rows + range.rows));
        } else if (range.rows > 0) {
            ranges.add(range);
        }
    }

    private static List<Range> rangesOf(List<Part> parts) {
        return parts.stream().map(part -> new Range(part, 0, part.rows())).toList();
    }

    private static Set<Path> filesOf(List<Part> parts) {
        return parts.stream().map(Part::file).collect(toSet());
    }
}
