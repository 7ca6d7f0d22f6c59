package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.TableRow;
import com.google.gson.Gson;
import dev.decant.connectors.record.RecordJson;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What Decant keeps beside a table: a head, and a row for each input. Every commit replaces all the rows, so two commits
 * always touch the same ones, and BigQuery lets only one of them through.
 *
 * <p>The JSON has the names of the records' components, which makes those names a stored format.
 */
record TableRecord(Head head, Ledger ledger) {
    static final String FIRST_COMMIT = "none";
    static final TableRecord NONE = new TableRecord(
            new Head(Head.FORMAT, "", 0, List.of(FIRST_COMMIT), Schema.EMPTY, 0, List.of(), Publication.NONE),
            Ledger.EMPTY);

    private static final int MOST_READS = 10;
    private static final Gson JSON = RecordJson.GSON;

    /**
     * What the record says of the table as a whole.
     *
     * @param table its name in the project that loads it
     * @param userMadeAt when the user made it; 0 if Decant did
     * @param commits the latest ones' ids, newest first, by which a run that lost its answer finds its own
     * @param files those of an external table
     */
    record Head(
            int format,
            String table,
            long userMadeAt,
            List<String> commits,
            Schema schema,
            long rows,
            List<String> files,
            Publication publication) {
        static final int FORMAT = 1;
    }

    private record Summary(Head head, int inputs, Map<String, String> settings, Schema inputSchema) {}

    private record Entry(LoadedInput input, String stamp) {}

    /** The prefix keeps it out of the wildcards that match the table. */
    static String nameFor(TableName table) {
        return "_decant_loads_" + table.name();
    }

    /** Creates the record's table together with a row, since transactions that only insert do not conflict. */
    static String creation(String table) {
        return "CREATE TABLE IF NOT EXISTS " + table + " AS SELECT '" + FIRST_COMMIT
                + "' AS commit_id, 0 AS position, '' AS entry";
    }

    static TableRecord read(Dataset dataset, TableName table) {
        for (int reads = 0; reads < MOST_READS; reads++) {
            List<TableRow> rows = dataset.exists() ? dataset.rows(nameFor(table)) : new ArrayList<>();
            rows.sort(Comparator.comparingLong(row -> Long.parseLong(cell(row, 1))));
            if (rows.stream().allMatch(row -> cell(row, 0).equals(FIRST_COMMIT))) {
                return NONE;
            }
            // A commit between two pages shows as rows of two commits.
            if (rows.stream().map(row -> cell(row, 0)).distinct().count() == 1
                    && cell(rows.get(0), 1).equals("0")) {
                Summary summary = JSON.fromJson(cell(rows.get(0), 2), Summary.class);
                if (summary.head().format() == Head.FORMAT && summary.inputs() == rows.size() - 1) {
                    return of(summary, rows.subList(1, rows.size()));
                }
            }
        }
        throw DecantException.service(
                dataset.address.place(),
                "the record of loads, " + nameFor(table) + ", has been edited or is a later Decant's",
                "restore it or upgrade Decant; or delete it, and load the table again with --rebuild");
    }

    private static TableRecord of(Summary summary, List<TableRow> rows) {
        List<LoadedInput> inputs = new ArrayList<>();
        Map<String, String> stamps = new LinkedHashMap<>();
        for (TableRow row : rows) {
            Entry entry = JSON.fromJson(cell(row, 2), Entry.class);
            inputs.add(entry.input());
            if (!entry.stamp().isEmpty()) {
                stamps.put(entry.input().place().input(), entry.stamp());
            }
        }
        return new TableRecord(summary.head(), new Ledger(inputs, stamps, summary.settings(), summary.inputSchema()));
    }

    String commit() {
        return head.commits().get(0);
    }

    /** Writes its rows as JSON lines. */
    Path write(Path file) throws IOException {
        List<Object> entries = new ArrayList<>();
        entries.add(new Summary(head, ledger.inputs().size(), ledger.settings(), ledger.inputSchema()));
        for (LoadedInput input : ledger.inputs()) {
            entries.add(
                    new Entry(input, ledger.stamps().getOrDefault(input.place().input(), "")));
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int position = 0; position < entries.size(); position++) {
                String entry = JSON.toJson(entries.get(position));
                out.write(JSON.toJson(Map.of("commit_id", commit(), "position", position, "entry", entry)) + "\n");
            }
        }
        return file;
    }

    private static String cell(TableRow row, int index) {
        return row.getF().get(index).getV().toString();
    }
}
