package dev.decant.server.dashboard;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.TableName;
import dev.decant.load.TableLocation;
import dev.decant.options.TableOptions;
import dev.decant.options.TriggerOptions;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tables as the pages show them. A list of one or none stands for what may be absent. */
final class TableViews {
    private static final int INPUTS_PER_PAGE = 10;

    record View(
            String name,
            String path,
            String kind,
            String description,
            boolean declared,
            TableStates.State state,
            String rows,
            String roughRows,
            String size,
            String rejected,
            List<Formats.Moment> changed,
            String trigger,
            List<Formats.Moment> next,
            String unfinished) {
        Status status() {
            return state.status();
        }
    }

    record Summary(
            boolean any,
            String tables,
            String rows,
            String failing,
            String outdated,
            List<Formats.Moment> changed,
            List<Formats.Moment> next) {}

    /** The place is that of its rows, if they are not in the warehouse. */
    record Details(
            List<Column> columns,
            List<Input> inputs,
            Pager inputPager,
            List<String> from,
            List<String> to,
            String sql,
            String place,
            List<Previews.Preview> preview,
            List<Previews.Preview> rejects) {}

    record Input(String name, Formats.Moment when, String size, String rows) {}

    private TableViews() {}

    static View of(TableName name, PageData data, Map<TableName, TableStates.State> states) {
        Table table = data.declared().get(name);
        Optional<TableRecord> record = data.mainRecordOf(name).filter(TableRecord::exists);
        long unfinished = data.triggers().unfinishedFiles(name);
        return new View(
                name.toString(),
                Formats.pathPart(name),
                table == null
                        ? data.project()
                                .declarationOf(name)
                                .map(maker -> "made by " + maker.name())
                                .orElse("not in " + Project.FILE)
                        : table.options().isModel() ? "model" : "source",
                table == null ? "" : table.description(),
                table != null,
                Objects.requireNonNull(states.get(name)),
                record.map(TableRecord::rows).map(Formats::number).orElse(""),
                record.map(TableRecord::rows).map(Formats::roughRows).orElse(""),
                record.map(TableRecord::bytes).map(Formats::bytes).orElse(""),
                record.map(TableRecord::rejected)
                        .filter(rejected -> rejected > 0)
                        .map(rejected -> Words.count(rejected, "rejected row"))
                        .orElse(""),
                moments(data.lastChangeOf(name), data),
                table == null ? "" : trigger(table),
                moments(data.triggers().nextRun(name), data),
                unfinished == 0 ? "" : Words.count(unfinished, "file") + " arriving");
    }

    static Summary summary(PageData data, Map<TableName, TableStates.State> states) {
        Set<TableName> names = states.keySet();
        List<Status> statuses =
                states.values().stream().map(TableStates.State::status).toList();
        long failing = statuses.stream().filter(Status::isFailure).count();
        long outdated = Collections.frequency(statuses, Status.OUTDATED);
        return new Summary(
                !names.isEmpty(),
                Formats.number(names.size()),
                Formats.number(data.histories().values().stream()
                        .mapToLong(history -> history.table().rows())
                        .sum()),
                failing == 0 ? "" : Formats.number(failing),
                outdated == 0 ? "" : Formats.number(outdated),
                moments(
                        names.stream()
                                .flatMap(name -> data.lastChangeOf(name).stream())
                                .max(Instant::compareTo),
                        data),
                moments(
                        names.stream()
                                .flatMap(name -> data.triggers().nextRun(name).stream())
                                .min(Instant::compareTo),
                        data));
    }

    static Details details(TableName name, PageData data, Previews previews, UnaryOperator<@Nullable String> address)
            throws IOException {
        TableOptions options = Optional.ofNullable(data.declared().get(name))
                .map(Table::options)
                .orElseGet(TableOptions::new);
        TableRecord record = data.mainRecordOf(name).orElse(TableRecord.absent(""));
        List<LoadedInput> newestFirst = new ArrayList<>(record.inputs());
        Collections.reverse(newestFirst);
        Pager pager = Pager.of("inputs", "input", newestFirst.size(), INPUTS_PER_PAGE, address);
        List<Input> inputs = pager.cut(newestFirst).stream()
                .map(input -> new Input(
                        input.name(),
                        Formats.moment(input.loadedAt(), data.now()),
                        Formats.bytes(input.bytes()),
                        Formats.number(input.rows())))
                .toList();
        boolean isHere = record.place().equals(TableLocation.WAREHOUSE);
        return new Details(
                record.columns(),
                inputs,
                pager,
                options.source.from.stream().map(data.secrets()::redact).toList(),
                options.commit.to.stream().map(data.secrets()::redact).toList(),
                sqlOf(options).strip(),
                isHere || !record.exists() ? "" : data.secrets().redact(record.place()),
                isHere ? previews.of(name, address) : List.of(),
                isHere && record.rejected() > 0 ? previews.of(name.rejects(), address) : List.of());
    }

    private static String sqlOf(TableOptions options) {
        try {
            return options.sql.file != null
                    ? Files.readString(options.sql.file)
                    : Objects.requireNonNullElse(options.sql.query, "");
        } catch (IOException gone) {
            // The project is about to be read again, and will say so.
            return "";
        }
    }

    private static String trigger(Table table) {
        TriggerOptions trigger = table.options().trigger;
        if (trigger.schedule != null) {
            return trigger.schedule + " " + trigger.zone() + (trigger.watch ? ", and watching" : "");
        }
        return trigger.watch ? "Watching for files" : table.options().isModel() ? "After its tables" : "On request";
    }

    private static List<Formats.Moment> moments(Optional<Instant> time, PageData data) {
        return time.map(one -> Formats.moment(one, data.now())).stream().toList();
    }
}
