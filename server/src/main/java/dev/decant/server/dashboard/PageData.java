package dev.decant.server.dashboard;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.load.TableLocation;
import dev.decant.project.KeyWording;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Secrets;
import dev.decant.server.trigger.Activity;
import dev.decant.server.trigger.Triggers;
import dev.decant.warehouse.TableHistory;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that one page is drawn from.
 *
 * @param declared in run order
 * @param remote the places of each table other than the warehouse, as far as they have answered
 */
record PageData(
        Triggers triggers,
        Project project,
        Map<TableName, Table> declared,
        Histories.Reading warehouse,
        Map<TableName, List<TableRecord>> remote,
        Activity activity,
        Secrets secrets,
        Instant now) {

    static PageData of(Triggers triggers, Histories histories, RemoteRecords remote, Secrets secrets)
            throws IOException {
        Project project = triggers.project();
        Map<TableName, Table> declared = new LinkedHashMap<>();
        project.tables().forEach(table -> declared.put(table.name(), table));
        // In this order, a load that ends in between is still running, rather than done and not in the warehouse.
        Activity activity = triggers.runner().activity();
        return new PageData(
                triggers,
                project,
                declared,
                histories.get(),
                remote.get(project, activity),
                activity,
                secrets,
                Instant.now());
    }

    Map<TableName, TableHistory> histories() {
        return warehouse.tables();
    }

    /** The project's tables, then those that only the warehouse has. */
    List<TableName> names() {
        return Stream.concat(declared.keySet().stream(), histories().keySet().stream())
                .distinct()
                .toList();
    }

    /** Changes with the rows of a table in the warehouse and never repeats, even if the warehouse is another one. */
    String identityOf(TableName name) {
        TableHistory history = histories().get(name.owner());
        if (history == null || history.table().version() == 0) {
            return "";
        }
        // Rejects may change while the rows stay, but not without a run.
        Run last = history.runs().get(history.runs().size() - 1);
        return history.table().identity()
                + (name.isRejects() ? "-" + last.started().toEpochMilli() : "");
    }

    /** What each place of a table holds, the warehouse first. A name such as {@code shop.*} has those of its tables. */
    List<TableRecord> recordsOf(TableName name) {
        Table table = declared.get(name);
        List<TableRecord> records = new ArrayList<>();
        if (name.isWildcard()) {
            histories().keySet().stream()
                    .filter(member -> name.covers(member) && !declared.containsKey(member))
                    .forEach(member -> records.addAll(recordsOf(member)));
        } else if (table == null || table.isInWarehouse()) {
            TableHistory history = histories().get(name);
            records.add(history == null ? TableRecord.absent(TableLocation.WAREHOUSE) : TableRecord.of(history));
        }
        records.addAll(remote.getOrDefault(name, List.of()));
        return records;
    }

    /** The record that a table's figures and runs are taken from. */
    Optional<TableRecord> mainRecordOf(TableName name) {
        return name.isWildcard() ? Optional.empty() : recordsOf(name).stream().findFirst();
    }

    /** A folder or a bucket keeps no runs, but its inputs have their times. */
    Optional<Instant> lastChangeOf(TableName name) {
        return recordsOf(name).stream()
                .filter(TableRecord::exists)
                .flatMap(record -> Stream.concat(
                        record.inputs().stream().map(LoadedInput::loadedAt),
                        record.runs().stream()
                                .filter(run -> run.result() == Run.Result.LOADED || run.result() == Run.Result.REBUILT)
                                .map(run -> run.started().plus(run.duration()))))
                .max(Instant::compareTo);
    }

    /** An error about the project's file or one of its tables, in which options are keys. */
    Problem problem(DecantException error) {
        String reason = error.reason();
        // Further lines quote a program, and an error in the data quotes that.
        if (error.failure() == Failure.USAGE) {
            String first = reason.lines().findFirst().orElse("");
            reason = KeyWording.of(first) + reason.substring(first.length());
        }
        return problem(error.place().describe(reason), error.remedy());
    }

    Problem problem(String text, String hint) {
        // A program's errors have its flag as their place.
        return Problem.of(secrets.redact(text).replaceFirst("^--(?=[a-z])", ""), secrets.redact(KeyWording.of(hint)));
    }
}
