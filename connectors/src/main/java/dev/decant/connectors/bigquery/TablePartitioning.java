package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.Clustering;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import dev.decant.destination.Layout;
import dev.decant.destination.OptionColumns;
import dev.decant.error.DecantException;
import dev.decant.schema.Partitioning;
import dev.decant.schema.Partitioning.Unit;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A table's partitioning and clustering.
 *
 * @param column empty, as is the period, if it has no partitions
 */
record TablePartitioning(String column, String period, List<String> cluster) {
    static final TablePartitioning NONE = new TablePartitioning("", "", List.of());

    private static final int MOST_CLUSTER_COLUMNS = 4;
    private static final Set<String> UNSORTABLE = Set.of("FLOAT64", "JSON", "BYTES", "TIME", "ARRAY", "STRUCT");

    /** BigQuery partitions by time. To partition by any other column is to cluster by it first, which prunes alike. */
    static TablePartitioning of(Layout layout, List<BigQueryColumn> fields) {
        Schema schema = BigQueryTable.schemaOf(fields);
        List<BigQueryColumn> cluster = new ArrayList<>();
        layout.cluster().forEach(name -> cluster.add(find(fields, schema, "--cluster", name)));
        Partitioning partitioning = layout.partitioning();
        if (partitioning == null) {
            return new TablePartitioning("", "", names(cluster));
        }
        BigQueryColumn field = find(fields, schema, "--partition", partitioning.column());
        if (!field.column().type().isTemporal()) {
            if (field.column().filled()) {
                partitioning.check(field.column().type());
            }
            cluster.add(0, field);
            return new TablePartitioning("", "", names(cluster));
        }
        Unit unit = partitioning.unit();
        boolean daily = unit == Unit.VALUE || (unit == Unit.HOUR && field.type().equals("DATE"));
        return new TablePartitioning(field.stored().getName(), (daily ? Unit.DAY : unit).name(), names(cluster));
    }

    static TablePartitioning of(Table table) {
        TimePartitioning time = table.getTimePartitioning();
        List<String> cluster = table.getClustering() == null
                ? List.of()
                : table.getClustering().getFields();
        return time == null
                ? new TablePartitioning("", "", cluster)
                : new TablePartitioning(String.valueOf(time.getField()), time.getType(), cluster);
    }

    Table applyTo(Table table) {
        return table.setTimePartitioning(
                        column.isEmpty()
                                ? null
                                : new TimePartitioning().setField(column).setType(period))
                .setClustering(cluster.isEmpty() ? null : new Clustering().setFields(cluster));
    }

    private static BigQueryColumn find(List<BigQueryColumn> fields, Schema schema, String option, String spelling) {
        return fields.get(schema.columns().indexOf(OptionColumns.find(schema, option, spelling)));
    }

    private static List<String> names(List<BigQueryColumn> cluster) {
        for (BigQueryColumn field : cluster) {
            if (UNSORTABLE.contains(field.type())) {
                throw DecantException.usage(
                        "BigQuery cannot cluster by column " + field.column().name() + ", which is " + field.type(),
                        "choose another in --cluster or --partition, or declare a decimal with --types");
            }
        }
        List<String> names = cluster.stream()
                .map(field -> field.stored().getName())
                .distinct()
                .toList();
        if (names.size() > MOST_CLUSTER_COLUMNS) {
            throw DecantException.usage(
                    "BigQuery clusters by " + MOST_CLUSTER_COLUMNS + " columns at most, not by "
                            + String.join(", ", names),
                    "name fewer in --cluster");
        }
        return names;
    }
}
