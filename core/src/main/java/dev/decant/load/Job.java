package dev.decant.load;

import dev.decant.destination.Layout;
import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.schema.Partitioning;
import dev.decant.template.Variables;
import java.util.List;
import java.util.Objects;

/**
 * One table to bring up to date. A load never changes the options, so a job can be run again.
 *
 * @param rebuild makes the table anew from the inputs at hand, even if that loses the rows of others
 */
public record Job(TableName table, TableOptions options, Variables variables, boolean rebuild) {
    Mode mode() {
        return options.isModel() ? Mode.REPLACE : Objects.requireNonNullElse(options.commit.mode, Mode.ONCE);
    }

    Layout layout() {
        String partition = options.commit.partition;
        return new Layout(
                partition == null ? null : Partitioning.parse(partition, options.commit.maxPartitions),
                List.copyOf(options.commit.cluster));
    }

    Place place() {
        return Place.of(table.toString());
    }
}
