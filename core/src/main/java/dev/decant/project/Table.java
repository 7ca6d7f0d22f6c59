package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.load.TableLocation;
import dev.decant.options.SourceOptions;
import dev.decant.options.TableOptions;
import dev.decant.template.Template;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table as the project declares it.
 *
 * @param description what it holds, for people; perhaps empty
 * @param reads the other tables that its SQL and its checks read, whether the project declares them or not
 */
public record Table(TableName name, Place place, String description, TableOptions options, Set<TableName> reads) {
    /** Whether local SQL and the dashboard can see its rows. */
    public boolean isInWarehouse() {
        return TableLocation.includesWarehouse(options);
    }

    /** The options of its source in which {@code date} and {@code each} may stand. */
    public List<Template> sourceTemplates() {
        return templatesOf(options.source);
    }

    static List<Template> templatesOf(SourceOptions source) {
        return Stream.concat(source.from.stream(), source.requestTemplates().stream())
                .map(Template::parse)
                .toList();
    }

    /** The same, reading also the other declared tables that its SQL means without naming them. */
    Table withWildcardsOver(Set<TableName> declared) {
        Set<TableName> all = new LinkedHashSet<>(reads);
        declared.stream()
                .filter(other -> !other.equals(name)
                        && reads.stream()
                                .anyMatch(
                                        read -> means(read, other) || (!declared.contains(read) && makes(other, read))))
                .forEach(all::add);
        return new Table(name, place, description, options, all);
    }

    /** Whether the loads of a declared table write another: one of its group, or its history. */
    static boolean makes(TableName declared, TableName read) {
        return declared.covers(read) || declared.history().equals(read);
    }

    /** In BigQuery a table's dataset is that of its destination, whatever the project calls it. */
    private boolean means(TableName read, TableName table) {
        return read.covers(options.engine.isBigQuery() ? new TableName(read.dataset(), table.name()) : table);
    }
}
