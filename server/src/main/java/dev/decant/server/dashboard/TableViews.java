package dev.decant.server.dashboard;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.options.TriggerOptions;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.warehouse.TableHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tables as the pages show them. A list of one or none stands for what may be absent. */
final class TableViews {
    private static final int NEWEST_INPUTS = 10;

    record View(
            String name,
            String path,
            String kind,
            boolean declared,
            Status status,
            String rows,
            String size,
            String rejected,
            List<Formats.Moment> changed,
            String trigger,
            List<Formats.Moment> next,
            String unfinished,
            List<PageData.Problem> problems) {}

    record Summary(
            boolean any,
            String tables,
            String rows,
            String failing,
            List<Formats.Moment> changed,
            List<Formats.Moment> next) {}

    record Details(
            List<Column> columns,
            List<Input> inputs,
            String inputCount,
            List<String> from,
            List<String> to,
            String sql,
            List<Previews.Preview> preview,
            List<Previews.Preview> rejects) {}

    record Input(String name, Formats.Moment when, String size, String rows) {}

    private TableViews() {}

    static List<View> all(PageData scene) {
        return scene.names().stream().map(name -> of(name, scene)).toList();
    }

    static View of(TableName name, PageData scene) {
        Table table = scene.declared().get(name);
        TableHistory history = scene.histories().get(name);
        boolean exists = history != null && history.table().version() > 0;
        long unfinished = scene.triggers().unfinishedFiles(name);
        return new View(
                name.toString(),
                Formats.pathPart(name),
                table == null ? "not in " + Project.FILE : table.options().isModel() ? "model" : "source",
                table != null,
                status(name, scene),
                history != null && exists ? Formats.number(history.table().rows()) : "",
                history != null && exists ? Formats.bytes(history.bytes()) : "",
                history == null || history.rejected() == 0 ? "" : Words.count(history.rejected(), "rejected row"),
                moments(lastChange(name, scene), scene),
                table == null ? "" : trigger(table),
                moments(scene.triggers().nextRun(name), scene),
                unfinished == 0 ? "" : Words.count(unfinished, "file") + " arriving",
                scene.triggers().watchFailure(name).map(scene::problem).stream().toList());
    }

    static Status status(TableName name, PageData scene) {
        if (scene.progress().containsKey(name)) {
            return Status.RUNNING;
        }
        if (scene.waiting().containsKey(name)) {
            return Status.QUEUED;
        }
        if (scene.triggers().watchFailure(name).isPresent()) {
            return Status.FAILED;
        }
        Table table = scene.declared().get(name);
        boolean isElsewhere = table != null && !table.isInWarehouse();
        Status last = RunViews.ended(scene, name::equals, 1).stream()
                .map(RunViews.View::status)
                .findFirst()
                .orElse(Status.NEW);
        if (last == Status.FAILED || last == Status.SKIPPED) {
            return last;
        }
        return lastChange(name, scene).isPresent() ? Status.LOADED : isElsewhere ? Status.ELSEWHERE : Status.NEW;
    }

    static Summary summary(PageData scene) {
        List<TableName> names = scene.names();
        long failing = names.stream()
                .filter(name -> status(name, scene) == Status.FAILED)
                .count();
        return new Summary(
                !names.isEmpty(),
                Formats.number(names.size()),
                Formats.number(scene.histories().values().stream()
                        .mapToLong(history -> history.table().rows())
                        .sum()),
                failing == 0 ? "" : Formats.number(failing),
                moments(
                        names.stream()
                                .flatMap(name -> lastChange(name, scene).stream())
                                .max(Instant::compareTo),
                        scene),
                moments(
                        names.stream()
                                .flatMap(name -> scene.triggers().nextRun(name).stream())
                                .min(Instant::compareTo),
                        scene));
    }

    static Details details(TableName name, PageData scene, Previews previews) {
        Table table = scene.declared().get(name);
        TableHistory history = scene.histories().get(name);
        List<LoadedInput> loaded = history == null ? List.of() : history.inputs();
        List<Input> inputs = new ArrayList<>();
        for (LoadedInput input : loaded.subList(Math.max(0, loaded.size() - NEWEST_INPUTS), loaded.size())) {
            inputs.add(
                    0,
                    new Input(
                            input.name(),
                            Formats.moment(input.loadedAt(), scene.now()),
                            Formats.bytes(input.bytes()),
                            Formats.number(input.rows())));
        }
        return new Details(
                history == null ? List.of() : history.table().schema().columns(),
                inputs,
                (loaded.size() > inputs.size() ? "the last " + inputs.size() + " of " : "")
                        + Words.count(loaded.size(), "input"),
                table == null
                        ? List.of()
                        : table.options().source.from.stream()
                                .map(scene.secrets()::redact)
                                .toList(),
                table == null
                        ? List.of()
                        : table.options().commit.to.stream()
                                .map(scene.secrets()::redact)
                                .toList(),
                table == null
                        ? ""
                        : Objects.requireNonNullElse(table.options().sql.query, "")
                                .strip(),
                history == null ? List.of() : previews.of(name, history.table().version()),
                history == null || history.rejected() == 0
                        ? List.of()
                        : previews.of(name.rejects(), history.table().version() + history.rejected()));
    }

    private static String trigger(Table table) {
        TriggerOptions trigger = table.options().trigger;
        if (trigger.schedule != null) {
            return trigger.schedule + " " + trigger.zone() + (trigger.watch ? ", and watching" : "");
        }
        return trigger.watch ? "Watching for files" : table.options().isModel() ? "After its tables" : "On request";
    }

    private static Optional<Instant> lastChange(TableName name, PageData scene) {
        TableHistory history = scene.histories().get(name);
        Stream<Run> own = scene.recent().stream()
                .flatMap(ended -> ended.result() instanceof TableResult.Done done
                                && done.table().equals(name)
                        ? Stream.of(done.outcome().run())
                        : Stream.empty());
        return (history == null ? own : history.runs().stream())
                .filter(run -> run.result() == Run.Result.LOADED || run.result() == Run.Result.REBUILT)
                .map(run -> run.started().plus(run.duration()))
                .max(Instant::compareTo);
    }

    private static List<Formats.Moment> moments(Optional<Instant> time, PageData scene) {
        return time.map(one -> Formats.moment(one, scene.now())).stream().toList();
    }
}
