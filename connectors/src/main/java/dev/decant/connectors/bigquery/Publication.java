package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import java.io.IOException;

/**
 * The step that follows a commit which defines a table anew, since a transaction cannot. It is owed for as long as its
 * table exists, and whichever run finds it owed does it. They all use one job id, so a slow run cannot do it a second
 * time over later commits.
 *
 * @param table holds the table's new rows, or for an external table nothing
 */
record Publication(String table, String sql) {
    static final Publication NONE = new Publication("", "");

    boolean isOwed(Dataset dataset) {
        return !table.isEmpty() && dataset.table(table).isPresent();
    }

    void finish(Dataset dataset) throws IOException {
        new Jobs(dataset).run(table, new JobConfiguration().setQuery(Jobs.query(sql)), null);
        dataset.delete(table);
    }
}
