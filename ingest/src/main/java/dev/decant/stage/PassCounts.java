package dev.decant.stage;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.Partitioning;
import dev.decant.schema.Schema;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one or more passes have counted.
 *
 * @param written false if rows were left unwritten
 * @param inputs by name, for every input visited
 * @param firstReject what is wrong with the first bad row
 */
public record PassCounts(
        long records,
        long emptyRows,
        boolean written,
        Map<String, Staged.Counts> inputs,
        @Nullable DecantException firstReject)
        implements Serializable {
    /** Adds up passes that come in the order of the inputs. */
    static PassCounts sum(List<PassCounts> tallies) {
        Map<String, Staged.Counts> inputs = new LinkedHashMap<>();
        tallies.forEach(
                tally -> tally.inputs.forEach((name, counts) -> inputs.merge(name, counts, Staged.Counts::plus)));
        return new PassCounts(
                tallies.stream().mapToLong(PassCounts::records).sum(),
                tallies.stream().mapToLong(PassCounts::emptyRows).sum(),
                tallies.stream().allMatch(PassCounts::written),
                inputs,
                tallies.stream()
                        .map(PassCounts::firstReject)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }

    /** Throws if all the rows of a run, under their final schema, are not what was asked for. */
    void review(Schema schema, StageRequest request, @Nullable JqStage jq, Reporter reporter) {
        Staged.Counts all = inputs.values().stream().reduce(Staged.Counts.NONE, Staged.Counts::plus);
        long rows = all.rows();
        if (records > 0) {
            request.key().forEach(column -> require(schema, column, "--key"));
        }
        if (firstReject != null && request.maxRejects().isExceeded(all.rejected(), rows)) {
            throw Rejects.tooMany(firstReject, request.maxRejects());
        }
        Partitioning partitioning = request.partitioning();
        if (partitioning != null && rows > 0) {
            Column column = require(schema, partitioning.column(), "--partition");
            if (column.filled() || !written) {
                partitioning.check(column.type());
            }
        }
        if (emptyRows > 0) {
            reporter.note("skipped " + emptyRows + (emptyRows == 1 ? " empty row" : " empty rows"));
        }
        if (jq != null && records > 0 && rows == 0) {
            jq.warnOfNoRows(records);
        }
        if (rows > 0 && schema.columns().isEmpty()) {
            throw DecantException.badData(
                    Place.of(inputs.keySet().iterator().next()),
                    "the rows have no columns",
                    "check the input, or the jq program");
        }
    }

    private static Column require(Schema schema, String column, String flag) {
        return schema.find(column)
                .orElseThrow(() -> DecantException.usage(
                        flag + " names " + column + ", which is not a column",
                        ColumnNames.hint(column, schema.names())));
    }
}
