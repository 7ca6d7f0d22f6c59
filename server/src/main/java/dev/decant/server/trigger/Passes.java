package dev.decant.server.trigger;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.load.TableLocation;
import dev.decant.project.Project;
import dev.decant.project.Table;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out which tables a trigger loads besides its own, and which of them must wait for which. */
final class Passes {
    private static final Pattern SCHEME = Pattern.compile("(?i)([a-z0-9]+?)(?:ql)?://");
    private static final String FILE = "file";
    private static final String UNKNOWN = "?";

    private Passes() {}

    /**
     * The tables themselves, what they read, and the models that follow them, in run order. A table with a trigger of
     * its own, or that only a follower reads, is loaded only if it has never been.
     */
    static List<Table> around(
            Set<TableName> roots, Project project, Predicate<TableName> mayFollow, Predicate<TableName> exists) {
        List<Table> all = project.tables();
        Set<TableName> chosen = new HashSet<>(roots);
        addReadBy(chosen, all, table -> !table.options().trigger.isAutomatic());
        for (Table table : all) {
            if (table.options().isModel()
                    && mayFollow.test(table.name())
                    && !table.options().trigger.isAutomatic()
                    && !Collections.disjoint(table.reads(), chosen)) {
                chosen.add(table.name());
            }
        }
        addReadBy(chosen, all, table -> table.isInWarehouse() && !exists.test(table.name()));
        return all.stream().filter(table -> chosen.contains(table.name())).toList();
    }

    /** Accepts the earlier tables that this one reads, and those that write to the kind of place that it reads from. */
    static Predicate<Table> mustPrecede(Table table, Project project) {
        Set<String> sources = sourceKinds(table, project);
        return earlier -> table.reads().contains(earlier.name())
                || (earlier.isInWarehouse() && sources.contains(TableLocation.WAREHOUSE))
                || earlier.options().commit.to.stream()
                        .filter(to -> !to.equals(TableLocation.WAREHOUSE))
                        .map(Passes::kindOf)
                        .anyMatch(kind -> sources.contains(kind)
                                || sources.contains(UNKNOWN)
                                || (kind.equals(UNKNOWN) && !sources.isEmpty()));
    }

    /** No table writes to a web address, so those are left out. A model's SQL may name any file, or another engine's tables. */
    private static Set<String> sourceKinds(Table table, Project project) {
        try {
            return table.options().isModel()
                    ? Set.of(UNKNOWN)
                    : project.locationsOf(table)
                            .map(from -> kindOf(from).equals(FILE) && from.contains("warehouse")
                                    ? TableLocation.WAREHOUSE
                                    : kindOf(from))
                            .filter(kind -> !kind.startsWith("http"))
                            .collect(toSet());
        } catch (DecantException leftToTheLoad) {
            return Set.of(UNKNOWN);
        }
    }

    /** Its scheme, with one spelling for postgres and postgresql. */
    private static String kindOf(String address) {
        Matcher scheme = SCHEME.matcher(address);
        return scheme.lookingAt()
                ? scheme.group(1).toLowerCase(Locale.ROOT)
                : address.startsWith("${") ? UNKNOWN : FILE;
    }

    private static void addReadBy(Set<TableName> chosen, List<Table> all, Predicate<Table> isWanted) {
        Set<TableName> read = new HashSet<>();
        for (int index = all.size() - 1; index >= 0; index--) {
            Table table = all.get(index);
            if (chosen.contains(table.name()) || (read.contains(table.name()) && isWanted.test(table))) {
                chosen.add(table.name());
                read.addAll(table.reads());
            }
        }
    }
}
