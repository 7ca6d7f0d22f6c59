package dev.decant.connectors.bigquery;

import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.Map;

/** {@code --to bigquery://PROJECT/DATASET}. */
public final class BigQueryProvider implements DestinationProvider {
    /** For the service loader. */
    public BigQueryProvider() {}

    @Override
    public String scheme() {
        return Address.SCHEME;
    }

    @Override
    public Destination open(String address, DestinationContext context) {
        return new BigQuery(Address.parse(address), context.environment());
    }

    private record BigQuery(Address address, Map<String, String> environment) implements Destination {
        @Override
        public TableState peek(TableName table) throws IOException {
            Dataset dataset = new Dataset(address.holding(table), environment);
            TableRecord record = TableRecord.read(dataset, table);
            return record.head().publication().isOwed(dataset)
                    ? new TableState(true, record.head().rows(), record.head().schema(), record.ledger(), false)
                    : BigQueryTable.read(dataset, table, record).state();
        }

        @Override
        public Transaction begin(TableName table, Reporter reporter) throws IOException {
            Dataset dataset = new Dataset(address.holding(table), environment);
            // A run may have died between making the record and keeping it, and an earlier Decant never kept it.
            dataset.keepForever(TableRecord.nameFor(table));
            return new BigQueryTransaction(
                    BigQueryTable.read(dataset, table, settledRecord(dataset, table)), staging(), reporter);
        }

        @Override
        public void drop(TableName table, Reporter reporter) throws IOException {
            Dataset dataset = new Dataset(address.holding(table), environment);
            TableRecord record = settledRecord(dataset, table);
            new BigQueryTable(
                            dataset, table, record, dataset.table(table.name()).orElse(null))
                    .drop(staging());
        }

        private StagingFolder staging() {
            return new StagingFolder(address.staging(), environment);
        }

        /** Finishes what the last commit still owes. */
        private static TableRecord settledRecord(Dataset dataset, TableName table) throws IOException {
            TableRecord record = TableRecord.read(dataset, table);
            if (record.head().publication().isOwed(dataset)) {
                record.head().publication().finish(dataset, table, record.head());
            }
            return record;
        }
    }
}
