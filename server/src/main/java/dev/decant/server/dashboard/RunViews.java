package dev.decant.server.dashboard;

import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.project.TableResult;
import dev.decant.report.Words;
import dev.decant.server.trigger.Pass;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs as the pages list them: the server's own, which know more, among those that the warehouse has recorded. */
final class RunViews {
    /** The percentage is empty where the size of the work is not known. */
    record View(
            TableName table,
            Status status,
            String cause,
            Instant started,
            Formats.Moment when,
            String took,
            String summary,
            long rejects,
            String percent,
            List<PageData.Problem> errors,
            List<PageData.Problem> warnings) {
        String path() {
            return Formats.pathPart(table);
        }

        boolean running() {
            return status == Status.RUNNING;
        }

        String rejected() {
            return rejects == 0 ? "" : Words.count(rejects, "rejected row");
        }
    }

    private RunViews() {}

    /** Those under way, those that wait, then the newest of those that have ended. */
    static List<View> latest(PageData scene, Predicate<TableName> isWanted, int most) {
        List<View> views = new ArrayList<>();
        scene.progress().values().forEach(active -> views.add(running(active, scene)));
        scene.waiting()
                .forEach((table, cause) -> views.add(new View(
                        table,
                        Status.QUEUED,
                        cause.toString(),
                        scene.now(),
                        new Formats.Moment("", ""),
                        "",
                        "",
                        0,
                        "",
                        List.of(),
                        List.of())));
        views.removeIf(view -> !isWanted.test(view.table()));
        views.addAll(ended(scene, isWanted, most));
        return views;
    }

    static List<View> ended(PageData scene, Predicate<TableName> isWanted, int most) {
        record Candidate(Instant started, Supplier<View> view) {}
        List<Pass.Ended> own = scene.recent().stream()
                .filter(one -> isWanted.test(one.result().table()))
                .toList();
        List<Candidate> all = new ArrayList<>();
        own.forEach(one -> all.add(new Candidate(one.started(), () -> ofOwn(one, scene))));
        scene.histories().forEach((table, history) -> {
            List<Run> runs = isWanted.test(table) ? history.runs() : List.of();
            for (Run run : runs.subList(Math.max(0, runs.size() - most), runs.size())) {
                if (own.stream().noneMatch(one -> isSame(one, table, run))) {
                    all.add(new Candidate(run.started(), () -> ofRun(table, run, "", List.of(), scene)));
                }
            }
        });
        return all.stream()
                .sorted(Comparator.comparing(Candidate::started).reversed())
                .limit(most)
                .map(candidate -> candidate.view().get())
                .toList();
    }

    private static boolean isSame(Pass.Ended own, TableName table, Run run) {
        return !run.started().isAfter(own.ended())
                && !run.started().isBefore(own.started().truncatedTo(ChronoUnit.MILLIS))
                && own.result().table().equals(table);
    }

    private static View running(PageData.Active active, PageData scene) {
        Pass.Progress progress = active.progress();
        boolean isMeasured = progress.bytes() > 0 && progress.bytes() < progress.expectedBytes();
        String summary = progress.bytes() == 0
                ? ""
                : Formats.bytes(progress.bytes())
                        + (isMeasured ? " of " + Formats.bytes(progress.expectedBytes()) : " read") + ", "
                        + Words.count(progress.rows(), "row");
        return new View(
                progress.table(),
                Status.RUNNING,
                active.cause().toString(),
                progress.started(),
                Formats.moment(progress.started(), scene.now()),
                Formats.duration(Duration.between(progress.started(), scene.now())),
                summary,
                0,
                isMeasured ? Long.toString(100 * progress.bytes() / progress.expectedBytes()) : "",
                List.of(),
                List.of());
    }

    private static View ofOwn(Pass.Ended own, PageData scene) {
        TableResult result = own.result();
        List<PageData.Problem> warnings = own.warnings().stream()
                .map(warning -> scene.problem(warning.text(), warning.remedy()))
                .toList();
        if (result instanceof TableResult.Done done) {
            return ofRun(done.table(), done.outcome().run(), own.cause().toString(), warnings, scene);
        }
        List<PageData.Problem> errors =
                result instanceof TableResult.Failed failed ? List.of(scene.problem(failed.error())) : List.of();
        String summary = result instanceof TableResult.Skipped skipped
                ? "It depends on " + skipped.failed() + ", which failed"
                : "";
        return new View(
                result.table(),
                errors.isEmpty() ? Status.SKIPPED : Status.FAILED,
                own.cause().toString(),
                own.started(),
                Formats.moment(own.started(), scene.now()),
                Formats.duration(Duration.between(own.started(), own.ended())),
                summary,
                0,
                "",
                errors,
                warnings);
    }

    private static View ofRun(TableName table, Run run, String cause, List<PageData.Problem> warnings, PageData scene) {
        Status status = Status.of(run);
        StringJoiner summary = new StringJoiner("; ");
        if (status == Status.LOADED || status == Status.REBUILT) {
            summary.add(Words.count(run.rows(), "row")
                    + (run.inputs() == 0 ? "" : " from " + Words.count(run.inputs(), "input")));
        }
        if (status != Status.FAILED && !run.detail().isEmpty()) {
            summary.add(run.detail());
        }
        List<PageData.Problem> errors = status == Status.FAILED ? List.of(scene.problem(run.detail(), "")) : List.of();
        return new View(
                table,
                status,
                cause,
                run.started(),
                Formats.moment(run.started(), scene.now()),
                Formats.duration(run.duration()),
                summary.toString(),
                run.rejected(),
                "",
                errors,
                warnings);
    }
}
