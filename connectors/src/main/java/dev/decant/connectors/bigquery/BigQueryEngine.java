package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.QueryParameterType;
import com.google.api.services.bigquery.model.QueryParameterValue;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableReference;
import dev.decant.destination.StoredTable;
import dev.decant.error.DecantException;
import dev.decant.googlesql.GoogleSql;
import dev.decant.query.Engine;
import dev.decant.query.Query;
import dev.decant.query.QueryContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/** {@code --engine bigquery://PROJECT/DATASET}. A free dry run comes first, and says what the query is and costs. */
public final class BigQueryEngine implements Engine {
    /** A job's statistics list no more tables than this. */
    private static final int MOST_TABLES_LISTED = 50;

    /** For the service loader. */
    public BigQueryEngine() {}

    @Override
    public String scheme() {
        return Address.SCHEME;
    }

    @Override
    public String run(Query query, QueryContext context) throws IOException {
        for (StoredTable table : context.tables()) {
            if (table.version() == 0 && query.select().tables().contains(table.name())) {
                throw DecantException.usage(
                        query.place(),
                        "BigQuery cannot read " + table.name() + ", whose rows are on this machine",
                        "load them with --to first, or run the query here with --dialect bigquery");
            }
        }
        Dataset dataset = new Dataset(Address.parse(query.options().engine), context.environment());
        JobConfigurationQuery configuration = configuration(query, context.variables(), dataset);
        long bytes =
                Objects.requireNonNullElse(dryRun(query, configuration, dataset).getTotalBytesProcessed(), 0L);
        long cap = dataset.address.maxBytes();
        if (bytes > cap) {
            throw DecantException.usage(
                    query.place(),
                    "the query would read " + size(bytes) + ", which is over the cap of " + size(cap),
                    "read fewer columns or partitions, or raise max-bytes= in the engine's address");
        }
        context.reporter().note("BigQuery will read " + size(bytes));
        String id = Jobs.newId();
        JobConfiguration job = new JobConfiguration().setQuery(configuration.setMaximumBytesBilled(cap));
        return new Results(dataset, new Jobs(dataset).run(id, job, null))
                .fetch(context.scratch().resolve(id + ".jsonl"));
    }

    /** Where BigQuery cannot say when the data last changed, the stamp is new each time. */
    @Override
    public String stamp(Query query, Map<String, String> variables, Map<String, String> environment) {
        Dataset dataset = new Dataset(Address.parse(query.options().engine), environment);
        List<TableReference> read = Objects.requireNonNullElse(
                dryRun(query, configuration(query, variables, dataset), dataset).getReferencedTables(), List.of());
        TreeSet<String> stamps = new TreeSet<>(List.of(dataset.address.place().input()));
        for (TableReference reference : read) {
            Optional<Table> table =
                    read.size() >= MOST_TABLES_LISTED || reference.getTableId().endsWith("*")
                            ? Optional.empty()
                            : dataset.table(reference);
            stamps.add(table.filter(found -> !"EXTERNAL".equals(found.getType()) && found.getStreamingBuffer() == null)
                    .map(found -> found.getId() + " " + found.getLastModifiedTime())
                    .orElseGet(Jobs::newId));
        }
        return stamps.toString();
    }

    private static JobStatistics2 dryRun(Query query, JobConfigurationQuery configuration, Dataset dataset) {
        JobStatistics2 plan = new Jobs(dataset)
                .dryRun(configuration, query.place())
                .getStatistics()
                .getQuery();
        if (!"SELECT".equals(plan.getStatementType())) {
            throw DecantException.usage(
                    query.place(),
                    plan.getStatementType() + " is not a query, and Decant's SQL only reads",
                    "write one SELECT; decant load and run change tables");
        }
        return plan;
    }

    private static JobConfigurationQuery configuration(Query query, Map<String, String> variables, Dataset dataset) {
        List<QueryParameter> parameters = new ArrayList<>();
        for (String name : query.select().variables()) {
            if (!variables.containsKey(name)) {
                throw DecantException.usage(
                        query.place(), "@" + name + " has no value", "set it with --var " + name + "=VALUE");
            }
            parameters.add(new QueryParameter()
                    .setName(name)
                    .setParameterType(new QueryParameterType().setType("STRING"))
                    .setParameterValue(new QueryParameterValue().setValue(variables.get(name))));
        }
        return Jobs.query(GoogleSql.withParameters(query.text(), query.place()))
                .setDefaultDataset(dataset.exists() ? dataset.reference() : null)
                .setParameterMode(parameters.isEmpty() ? null : "NAMED")
                .setQueryParameters(parameters.isEmpty() ? null : parameters);
    }

    private static String size(long bytes) {
        int power = Math.min(5, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        return power == 0
                ? bytes + " bytes"
                : String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), "KMGTP".charAt(power - 1));
    }
}
