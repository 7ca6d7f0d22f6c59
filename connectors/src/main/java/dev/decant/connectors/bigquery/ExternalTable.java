package dev.decant.connectors.bigquery;

import dev.decant.destination.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table over files in the staging folder, one for each commit. It names them all, so it sees no stray file. */
record ExternalTable(BigQueryTable target, StagingFolder staging) {
    private static final int MOST_FILES = 10_000;

    /** Refuses what would mean changing files that are written already. */
    void check(TableChange revision) {
        String remedy = "leave out external=true, or use --mode replace";
        if (!revision.layout.equals(Layout.PLAIN)) {
            throw target.refusal(
                    "an external table has neither --partition nor --cluster", "leave out those, or external=true");
        }
        if (!revision.keepsRows()) {
            return;
        }
        if (!target.isExternal()) {
            throw target.refusal("it is not an external table", "use --rebuild to make it one");
        }
        if (revision.editsRows()) {
            throw target.refusal("rows in the files of an external table cannot be replaced or renamed", remedy);
        }
        if (!revision.widenings().isEmpty()) {
            var widening = revision.widenings().get(0);
            throw target.refusal(
                    "column " + widening.column() + " is " + widening.from() + " in its files, and cannot become "
                            + widening.to(),
                    "declare it with --types, and load all the inputs again with --rebuild");
        }
        if (target.record().head().files().size() >= MOST_FILES) {
            throw target.refusal("it has " + MOST_FILES + " files, which is BigQuery's limit", remedy);
        }
    }

    /** Uploads the new rows, and gives all the table's files. */
    List<String> filesAfter(TableChange revision, LoadFile shipment, String commit) throws IOException {
        List<String> files =
                new ArrayList<>(revision.keepsRows() ? target.record().head().files() : List.of());
        String name = String.format(
                "%s/%s/part-%05d-%s.parquet",
                target.dataset().address.dataset(), target.name().name(), files.size(), commit);
        files.add(staging.upload(shipment.file(), name));
        return files;
    }
}
