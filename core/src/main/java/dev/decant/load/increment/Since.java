package dev.decant.load.increment;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.digest.ContentHash;
import dev.decant.options.CommitOptions;
import dev.decant.options.TableOptions;
import dev.decant.parquet.PartEditor;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.Part;
import dev.decant.source.Origin;
import dev.decant.source.SourceTable;
import dev.decant.source.database.Watermark;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of an increment. Each origin is asked for its rows from a floor on, that value included, so that no tie is
 * lost. The rows that this gives again are known by their digests, and left out.
 */
public final class Since {
    /** Starts the names of the settings that hold cursors. */
    private static final String SETTING = "since ";

    private static final int MOST_SEEN = 500_000;

    /** To upsert a row again does no harm, so a merge keeps few digests or none. */
    private static final int MOST_SEEN_IN_MERGE = 10_000;

    private static final String PLACES = PartEditor.PART + ", " + PartEditor.ROW;

    private final TableOptions options;
    private final String spelling;
    private final boolean merges;
    private final Instant started = Instant.now();
    private final Map<String, String> cursors = new TreeMap<>();

    /** Takes the settings of the table's record, or none to read from the start. */
    public Since(TableOptions options, Map<String, String> settings) {
        this.options = options;
        this.spelling = requireNonNull(options.increment.since);
        this.merges = options.commit.mode == CommitOptions.Mode.MERGE;
        settings.forEach((name, value) -> {
            if (name.startsWith(SETTING)) {
                cursors.put(name, value);
            }
        });
    }

    /** The settings that say how far each origin has been read. */
    public Map<String, String> cursors() {
        return cursors;
    }

    public boolean knows(Origin origin) {
        return cursors.containsKey(settingOf(origin.name()));
    }

    /** The value from which an origin's rows are wanted; null for all of them. */
    public @Nullable Watermark floorOf(String origin, String shape) {
        Cursor cursor = cursorOf(origin);
        if (merges
                && cursor != null
                && !shape.isEmpty()
                && !cursor.shape().isEmpty()
                && !cursor.shape().equals(shape)) {
            // ALTER TABLE gives old rows new values, and leaves their times alone.
            cursor = null;
        }
        Watermark floor = cursor == null ? null : cursor.floor();
        if (merges && cursor != null && cursor.mark() != null) {
            // A longer lookback can hold at once only where rows may come twice.
            floor = IncrementRules.withMargin(cursor.mark(), options.increment);
        }
        Watermark start = IncrementRules.start(options.increment);
        return floor == null || (start != null && start.isTime() == floor.isTime() && start.compareTo(floor) > 0)
                ? start
                : floor;
    }

    /**
     * Advances the cursors, and leaves out the rows that are loaded already.
     *
     * @param sizes how many rows each origin has given, in their order
     * @param columns those that an origin's rows have, where its format says so
     * @return the rows that are new; their number by origin takes the place of that in {@code sizes}
     */
    public Rows advance(
            Rows rows,
            Map<Origin, Long> sizes,
            Function<Origin, Predicate<Column>> columns,
            Supplier<DuckDb> duck,
            Path folder)
            throws IOException {
        StringJoiner offsets = new StringJoiner(", ", "[", "][" + PartEditor.PART + " + 1] + " + PartEditor.ROW);
        long offset = 0;
        for (Part part : rows.parts()) {
            offsets.add(Long.toString(offset));
            offset += part.rows();
        }
        if (rows.count() > 0) {
            duck.get()
                    .execute("CREATE TEMP TABLE known (" + PartEditor.PART + " BIGINT, " + PartEditor.ROW + " BIGINT)");
        }
        long start = 0;
        long known = 0;
        for (Map.Entry<Origin, Long> size : sizes.entrySet()) {
            Origin origin = size.getKey();
            long end = start + size.getValue();
            if (end == start) {
                advanceEmpty(origin);
                continue;
            }
            String own = "(FROM " + PartEditor.numbered(rows.schema(), rows.parts())
                    + (size.getValue() == rows.count()
                            ? ""
                            : " WHERE " + offsets + " BETWEEN " + start + " AND " + (end - 1))
                    + ")";
            List<Column> present = rows.schema().columns().stream()
                    .filter(column -> !column.isTag())
                    .filter(columns.apply(origin))
                    .toList();
            Window window = new Window(origin, own, columnIn(rows), present, duck.get());
            long again = window.setAsideKnown(folder);
            cursors.put(settingOf(origin.name()), window.next().toString());
            size.setValue(size.getValue() - again);
            known += again;
            start = end;
        }
        return known == 0
                ? rows
                : new Rows(
                        rows.schema(),
                        new PartEditor(duck, folder)
                                .without(rows.parts(), rows.schema(), "SEMI JOIN known USING (" + PLACES + ")"));
    }

    /** An API may leave out the ties that it has given, whereas a database has them no more. */
    private void advanceEmpty(Origin origin) {
        Cursor earlier = cursorOf(origin.name());
        if (earlier == null || origin.table() != null) {
            Cursor empty = new Cursor(
                    earlier == null ? null : earlier.mark(),
                    earlier == null ? null : earlier.floor(),
                    List.of(),
                    ByteBuffer.allocate(0),
                    shapeOf(origin));
            cursors.put(settingOf(origin.name()), empty.toString());
        }
    }

    /**
     * A row may change once its page has been read, and before the last page gives a later time. Going back by the time
     * that the pages took needs neither the server's clock nor its zone.
     */
    private @Nullable Watermark beforePaging(@Nullable Watermark highest) {
        return highest == null || options.source.paging.isEmpty() ? highest : highest.minusTimeSince(started);
    }

    private static String shapeOf(Origin origin) {
        SourceTable table = origin.table();
        return table == null ? "" : table.shape();
    }

    private Column columnIn(Rows rows) {
        Column column = OptionColumns.find(rows.schema(), "--since", spelling);
        if (column.filled() && !column.type().isNumber() && !column.type().isTemporal()) {
            throw DecantException.badData(
                    Place.NOWHERE,
                    "--since needs numbers, dates or timestamps, and the column " + column.name() + " is "
                            + column.type(),
                    "choose another column; or declare its type with --types, and how it is written with --date-format");
        }
        return column;
    }

    private @Nullable Cursor cursorOf(String origin) {
        String text = cursors.get(settingOf(origin));
        return text == null ? null : Cursor.parse(text);
    }

    private String settingOf(String origin) {
        return SETTING + ContentHash.of(origin + "\0" + ColumnNames.normalize(spelling) + "\0" + options.source.query);
    }

    /** The rows that one origin has given. */
    private final class Window {
        private final Origin origin;
        private final String rows;
        private final Column column;
        private final List<Column> present;
        private final DuckDb duck;
        private final @Nullable Cursor earlier;
        private final List<Column> identity;
        private final boolean isKey;

        Window(Origin origin, String rows, Column column, List<Column> present, DuckDb duck) {
            this.origin = origin;
            this.rows = rows;
            this.column = column;
            this.duck = duck;
            this.earlier = cursorOf(origin.name());
            SourceTable table = origin.table();
            List<String> key = table == null || merges
                    ? List.of()
                    : table.primaryKey().stream().map(ColumnNames::normalize).toList();
            this.identity = present.stream()
                    .filter(one -> one.equals(column) || key.contains(one.name()))
                    .toList();
            this.isKey = key.equals(List.of(column.name()));
            this.present = present;
        }

        /** Adds the places of the loaded rows to the table {@code known}, and gives their number. */
        long setAsideKnown(Path folder) throws IOException {
            if (earlier == null) {
                return 0;
            }
            List<Column> compared = present.stream()
                    .filter(one -> earlier.columns().contains(one.name()))
                    .toList();
            boolean isComparable = compared.size() == earlier.columns().size();
            if (merges && (!isComparable || compared.size() < present.size())) {
                return 0;
            }
            // Only an API gives more than it was asked for.
            String asked = merges ? "true" : from(earlier.floor());
            long count = duck.execute("INSERT INTO known SELECT " + PLACES + " FROM " + rows + " WHERE NOT " + asked);
            if (!earlier.seen().hasRemaining()) {
                return count;
            }
            // A row that is followed by its key is added once, however it changes. A dropped column leaves no other
            // way.
            boolean byIdentity = isKey || !isComparable;
            String read =
                    "(SELECT " + PLACES + ", " + RowDigest.of(byIdentity ? identity : compared) + " AS digest FROM "
                            + rows + " WHERE " + asked + ") JOIN " + seenBefore(byIdentity, folder) + " USING (digest)";
            if (byIdentity
                    && duck.count("SELECT count(*) FROM (SELECT 1 FROM " + read
                                    + " GROUP BY digest HAVING count(*) > max(times))")
                            > 0) {
                throw DecantException.badData(
                        Place.of(origin.name()),
                        "it has lost a column, and with no primary key its new rows cannot be told from loaded ones of the same "
                                + column.name(),
                        "add --rebuild, or bring the column back for one run");
            }
            return count
                    + duck.execute("INSERT INTO known SELECT " + PLACES + " FROM " + read
                            + " QUALIFY row_number() OVER (PARTITION BY digest ORDER BY " + PLACES + ") <= times");
        }

        Cursor next() {
            SourceTable table = origin.table();
            Watermark before = earlier == null ? null : earlier.mark();
            Watermark reached =
                    table == null ? beforePaging(highest()) : table.horizon().bound(highest());
            Watermark mark = higher(before, reached == null ? null : reached.beforeRepeatedHour());
            Watermark floor = mark == null ? null : IncrementRules.withMargin(mark, options.increment);
            floor = merges || earlier == null ? floor : higher(earlier.floor(), floor);
            int most = merges ? MOST_SEEN_IN_MERGE : MOST_SEEN;
            String again = " FROM " + rows + " WHERE " + from(floor);
            long count = duck.count("SELECT count(*)" + again);
            if (count > most && !merges) {
                throw DecantException.badData(
                        Place.of(origin.name()),
                        "the next run would read " + Words.count(count, "row")
                                + " again, and --mode append can tell no more than " + Words.count(most, "row")
                                + " from new ones",
                        "use --mode merge; or a shorter --lookback, or a --since column with fewer ties and nulls; or run again once the source's open transactions have ended");
            }
            ByteBuffer seen = ByteBuffer.allocate(count > most ? 0 : (int) count * 2 * Long.BYTES);
            if (count <= most) {
                duck.list(
                        "SELECT " + RowDigest.of(present) + ", " + RowDigest.of(identity) + again + " ORDER BY ALL",
                        row -> seen.putLong(row.getLong(1)).putLong(row.getLong(2)));
            }
            return new Cursor(mark, floor, present.stream().map(Column::name).toList(), seen.rewind(), shapeOf(origin));
        }

        private @Nullable Watermark highest() {
            if (!column.filled()) {
                return null;
            }
            String name = Sql.name(column.name());
            String isSound = column.type().isTemporal()
                    ? name + " <= " + literal(Watermark.present(column.type()))
                    : "isfinite(" + name + ")";
            return Watermark.tryParse(duck.list(
                            "SELECT coalesce(max(" + name + ")::VARCHAR, '') FROM " + rows + " WHERE " + isSound,
                            row -> row.getString(1))
                    .get(0));
        }

        /** True of the rows that a read from this floor gives. */
        private String from(@Nullable Watermark floor) {
            String name = Sql.name(column.name());
            if (floor == null || !column.filled()) {
                return "true";
            }
            // An API that is given a day answers with all of it.
            Watermark asked = requireNonNull(Watermark.tryParse(floor.toString()));
            return "(" + name + " >= " + literal(asked) + " OR " + name + " IS NULL)";
        }

        private String literal(Watermark mark) {
            return mark.isTime() ? mark.sql() + "::TIMESTAMP" : mark.sql();
        }

        private String seenBefore(boolean byIdentity, Path folder) throws IOException {
            ByteBuffer seen = requireNonNull(earlier).seen();
            StringBuilder lines = new StringBuilder();
            for (int at = byIdentity ? Long.BYTES : 0; at < seen.limit(); at += 2 * Long.BYTES) {
                lines.append(seen.getLong(at)).append('\n');
            }
            Path file = Files.writeString(folder.resolve("seen.csv"), lines);
            return "(SELECT digest, count(*) AS times FROM read_csv(" + Sql.files(List.of(file))
                    + ", columns = {digest: 'BIGINT'}, header = false, auto_detect = false, hive_partitioning = false) GROUP BY digest)";
        }
    }

    private static @Nullable Watermark higher(@Nullable Watermark one, @Nullable Watermark other) {
        return one == null || (other != null && other.compareTo(one) >= 0) ? other : one;
    }
}
