package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's partitions by time, of which one statement may change only so many, and which may expire. */
record Partitions(BigQueryTable target, BigQueryColumn field, TimePartitioning definition) {
    /** BigQuery allows 4,000, with those for null and for times outside its range. */
    private static final int MOST_PER_STATEMENT = 3_990;

    private static final DateTimeFormatter LITERAL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    /**
     * Those that the table has after a change. An expiration that it has stays for as long as the column does.
     *
     * @param arrangement is not used for a table that the user made
     */
    static Optional<Partitions> of(BigQueryTable target, List<BigQueryColumn> fields, TablePartitioning arrangement) {
        Table table = target.table();
        TimePartitioning stored = table == null ? null : table.getTimePartitioning();
        TimePartitioning wanted =
                target.isUserMade() ? stored : arrangement.applyTo(new Table()).getTimePartitioning();
        if (wanted == null) {
            return Optional.empty();
        }
        if (stored != null && stored.getField() != null && stored.getField().equals(wanted.getField())) {
            wanted.setExpirationMs(stored.getExpirationMs());
        }
        return fields.stream()
                .filter(field -> field.stored().getName().equalsIgnoreCase(wanted.getField()))
                .findFirst()
                .map(field -> new Partitions(target, field, wanted));
    }

    /**
     * Refuses new rows that would expire at once, and cuts time so that no statement changes too many partitions.
     *
     * @param loaded the table that holds the shipment
     */
    Ranges plan(TableChange revision, LoadFile shipment, String loaded) throws IOException {
        List<String> times = new ArrayList<>();
        if (shipment.rows() > 0) {
            times.add("SELECT " + shipment.valueOf(field) + " AS t FROM " + loaded + " AS loaded");
            if (lifetime().compareTo(Dataset.PARTITION_LIFETIME) < 0) {
                refuseExpired(times.get(0));
            }
        }
        long rows = shipment.rows();
        if (revision.touchesStoredRows()) {
            times.add(revision.storedValues(field));
            rows += target.rows();
        }
        return rows <= MOST_PER_STATEMENT ? Ranges.WHOLE : rangesOf(String.join(" UNION ALL ", times));
    }

    /** The query gives the times of the rows, as its column {@code t}. */
    private void refuseExpired(String times) throws IOException {
        Optional<LocalDateTime> first = startsIn(times).stream().findFirst();
        ChronoUnit period = ChronoUnit.valueOf(definition.getType() + "S");
        if (first.isPresent()
                && first.get().plus(1, period).plus(lifetime()).isBefore(LocalDateTime.now(ZoneOffset.UTC))) {
            throw target.refusal(
                    "its partitions expire after " + describe(lifetime()) + ", so BigQuery would remove the rows of "
                            + first.get().toLocalDate() + " at once",
                    "leave such rows out with --sql, or run ALTER TABLE " + target.sql()
                            + " SET OPTIONS (partition_expiration_days = NULL)");
        }
    }

    private Ranges rangesOf(String times) throws IOException {
        List<LocalDateTime> starts = startsIn(times);
        List<String> cuts = new ArrayList<>();
        for (int index = MOST_PER_STATEMENT; index < starts.size(); index += MOST_PER_STATEMENT) {
            LocalDateTime start = starts.get(index);
            String text = field.type().equals("DATE") ? start.toLocalDate().toString() : LITERAL.format(start);
            cuts.add(field.type() + " " + Quoting.literal(text));
        }
        return new Ranges(field, cuts);
    }

    private List<LocalDateTime> startsIn(String times) throws IOException {
        String query = "SELECT DISTINCT UNIX_SECONDS(TIMESTAMP_TRUNC(CAST(t AS TIMESTAMP), " + definition.getType()
                + ")) FROM (" + times + ") WHERE EXTRACT(YEAR FROM t) BETWEEN 1960 AND 2159";
        Dataset dataset = target.dataset();
        return new Results(dataset, new Jobs(dataset).run(query))
                .firstColumn().stream()
                        .map(seconds -> LocalDateTime.ofEpochSecond(Long.parseLong(seconds), 0, ZoneOffset.UTC))
                        .sorted()
                        .toList();
    }

    private Duration lifetime() {
        Long milliseconds = definition.getExpirationMs();
        return milliseconds == null ? Dataset.PARTITION_LIFETIME : Duration.ofMillis(milliseconds);
    }

    private static String describe(Duration lifetime) {
        return lifetime.toDays() > 1 ? lifetime.toDays() + " days" : lifetime.toMinutes() + " minutes";
    }

    /**
     * All of time, in one piece or several.
     *
     * @param cuts the literals at which the second and each later range start
     */
    record Ranges(@Nullable BigQueryColumn field, List<String> cuts) {
        static final Ranges WHOLE = new Ranges(null, List.of());

        /**
         * Repeats a statement for each range, so that every row is in just one.
         *
         * @param statement ends in a WHERE clause that has no OR outside of parentheses
         * @param value gives a column's value in that statement
         */
        List<String> split(String statement, Function<BigQueryColumn, String> value) {
            if (field == null || cuts.isEmpty()) {
                return List.of(statement);
            }
            String time = value.apply(field);
            List<String> statements = new ArrayList<>();
            statements.add(statement + " AND (" + time + " IS NULL OR " + time + " < " + cuts.get(0) + ")");
            for (int index = 0; index < cuts.size(); index++) {
                String end = index + 1 < cuts.size() ? " AND " + time + " < " + cuts.get(index + 1) : "";
                statements.add(statement + " AND " + time + " >= " + cuts.get(index) + end);
            }
            return statements;
        }
    }
}
