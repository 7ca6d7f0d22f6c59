package dev.decant.project;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.load.Job;
import dev.decant.options.TableOptions;
import dev.decant.report.Reporter;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out which tables {@code decant check} looks at, and with which checks. */
public final class CheckJobs {
    private CheckJobs() {}

    /**
     * Gives a job for each of the named tables that has checks, or for all of them if there is no name.
     *
     * @param checks if there are any, they take the place of the declared ones, and the tables need no declaration
     */
    public static List<Job> of(Project project, List<String> names, List<String> checks, Reporter reporter)
            throws IOException {
        Set<TableName> tables = new LinkedHashSet<>(names.isEmpty() ? project.named(names) : List.of());
        for (String name : names) {
            boolean isPlain = !name.contains("+") && !name.endsWith("*");
            boolean needsNoDeclaration = isPlain
                    && (!checks.isEmpty()
                            || project.declarationOf(TableName.parse(name))
                                    .filter(group -> group.name().isWildcard())
                                    .isPresent());
            tables.addAll(needsNoDeclaration ? List.of(TableName.parse(name)) : project.named(List.of(name)));
        }
        List<Job> jobs = new ArrayList<>();
        for (TableName name : tables) {
            Table table = project.declarationOf(name)
                    .orElse(new Table(name, Place.NOWHERE, "", new TableOptions(), Set.of()));
            TableOptions options = table.options().copy();
            options.commit.checks = checks.isEmpty() ? options.commit.checks : checks;
            if (!options.commit.checks.isEmpty()) {
                for (TableName member : name.isWildcard() ? membersOf(table, project, reporter) : List.of(name)) {
                    jobs.add(new Job(member, options, project.variablesOf(table), false));
                }
            }
        }
        return jobs;
    }

    /** Only the warehouse can list its tables. The source would have to be read to list them otherwise. */
    private static List<TableName> membersOf(Table group, Project project, Reporter reporter) throws IOException {
        if (!group.isInWarehouse()) {
            reporter.warn(
                    group.place(),
                    "the tables of " + group.name() + " are not checked, since they are outside the warehouse",
                    "name each of them");
            return List.of();
        }
        try (Snapshot snapshot = Warehouse.at(project.folder()).snapshot(table -> false)) {
            return snapshot.tables().stream()
                    .map(StoredTable::name)
                    .filter(name -> !name.isRejects()
                            && !name.name().endsWith("__history")
                            && project.declarationOf(name).filter(group::equals).isPresent())
                    .toList();
        }
    }
}
