package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.ParquetOptions;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import dev.decant.connectors.record.RecordJson;
import dev.decant.error.DecantException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads one run's files into scratch tables, and clears those away. */
final class Loads implements AutoCloseable {
    private final Dataset dataset;
    private final StagingFolder staging;
    private final Map<Path, String> tables = new HashMap<>();
    private final List<Runnable> removals = new ArrayList<>();

    Loads(Dataset dataset, StagingFolder staging) {
        this.dataset = dataset;
        this.staging = staging;
    }

    /** The name in SQL of a table that holds the shipment; empty if that has no rows. */
    String tableOf(LoadFile shipment) throws IOException {
        if (shipment.rows() == 0) {
            return "";
        }
        Path file = shipment.file();
        if (!tables.containsKey(file)) {
            JobConfigurationLoad load = new JobConfigurationLoad()
                    .setSourceFormat("PARQUET")
                    .setParquetOptions(new ParquetOptions().setEnableListInference(true))
                    .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"));
            boolean direct = dataset.address.staging().isEmpty();
            if (!direct) {
                String uri = staging.upload(file, "_decant_scratch/" + Jobs.newId() + ".parquet");
                removals.add(() -> staging.delete(uri));
                load.setSourceUris(List.of(uri));
            }
            tables.put(file, load(load, direct ? file : null));
        }
        return tables.getOrDefault(file, "");
    }

    /** The same for the rows of a {@link TableRecord}, which may be too many for a query's text. */
    String tableOfRecord(Path lines) throws IOException {
        return loadLines(lines, field("commit_id", "STRING"), field("position", "INT64"), field("entry", "STRING"));
    }

    /** The same for {@link TableChange#newNames()}, by way of a new file. */
    String tableOfNames(List<Map.Entry<String, String>> names, Path lines) throws IOException {
        if (names.isEmpty()) {
            return "";
        }
        Files.write(
                lines,
                names.stream()
                        .map(pair ->
                                RecordJson.GSON.toJson(Map.of("old_name", pair.getKey(), "new_name", pair.getValue())))
                        .toList());
        return loadLines(lines, field("old_name", "STRING"), field("new_name", "STRING"));
    }

    /** Adds to what {@link #close()} does. */
    void atClose(Runnable removal) {
        removals.add(removal);
    }

    @Override
    public void close() {
        try {
            removals.forEach(Runnable::run);
        } catch (DecantException unreachable) {
            // The run's outcome is settled, and scratch tables expire by themselves.
            removals.clear();
        }
    }

    private static TableFieldSchema field(String name, String type) {
        return new TableFieldSchema().setName(name).setType(type);
    }

    private String loadLines(Path lines, TableFieldSchema... fields) throws IOException {
        return load(
                new JobConfigurationLoad()
                        .setSourceFormat("NEWLINE_DELIMITED_JSON")
                        .setSchema(new TableSchema().setFields(List.of(fields))),
                lines);
    }

    private String load(JobConfigurationLoad load, @Nullable Path upload) throws IOException {
        String id = Jobs.newId();
        String name = "_decant_scratch_" + id;
        dataset.create();
        dataset.createScratch(name, new Table());
        removals.add(() -> dataset.delete(name));
        load.setDestinationTable(dataset.reference(name))
                .setCreateDisposition("CREATE_NEVER")
                .setWriteDisposition("WRITE_TRUNCATE");
        new Jobs(dataset).run(id, new JobConfiguration().setLoad(load), upload);
        return dataset.sql(name);
    }
}
