package dev.decant.server.dashboard;

import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.project.KeyWording;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Words;
import dev.decant.server.trigger.Activity;
import dev.decant.server.trigger.Ended;
import dev.decant.server.trigger.LoadReport;
import dev.decant.server.trigger.Runner;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs as the pages list them: the server's own, which know more, among those that the destinations have recorded. */
final class RunViews {
    /** The percentage is empty where the size of the work is not known. */
    record View(
            TableName table,
            Status status,
            String cause,
            Formats.Moment when,
            String took,
            String summary,
            long rejects,
            String percent,
            List<Problem> errors,
            List<Problem> warnings) {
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

    record Page(List<View> runs, Pager pager) {}

    /** Of the many that have ended, only those that are shown are worked out. */
    private record Candidate(Instant started, Supplier<View> view) {}

    private RunViews() {}

    /** Those under way, those that wait, then one page of those that have ended, newest first. */
    static Page of(PageData data, Predicate<TableName> isWanted, int size, UnaryOperator<@Nullable String> address) {
        List<View> views = new ArrayList<>();
        data.activity().running().forEach((table, running) -> views.add(ofRunning(table, running, data)));
        data.activity().waiting().forEach((table, waiting) -> views.add(ofWaiting(table, waiting)));
        views.removeIf(view -> !isWanted.test(view.table()));
        List<Candidate> ended = ended(data, isWanted);
        Pager pager = Pager.of("runs", "run", ended.size(), size, address);
        pager.cut(ended).forEach(candidate -> views.add(candidate.view().get()));
        return new Page(views, pager);
    }

    static Status statusOf(Activity.Running running) {
        return running.isCancelled() ? Status.CANCELLING : Status.RUNNING;
    }

    static String summaryOf(TableName name, Activity.Running running, PageData data) {
        LoadReport.Progress progress = running.progress();
        StringJoiner summary = new StringJoiner(", ");
        LoadReport.Bytes bytes = currentBytes(progress);
        if (bytes.done() > 0) {
            summary.add(Formats.bytes(bytes.done())
                    + (bytes.done() < bytes.expected() ? " of " + Formats.bytes(bytes.expected()) : "")
                    + (progress.isDownloading() ? " downloaded" : " read"));
        }
        if (progress.rows() > 0) {
            summary.add(Words.count(progress.rows(), "row"));
        }
        Duration silence = Duration.between(progress.moved(), data.now());
        Table table = data.declared().get(name);
        boolean awaitsSource = table != null && !table.options().isModel() && progress.isDownloading();
        if (!progress.note().isEmpty()) {
            summary.add(data.secrets().redact(progress.note()));
        } else if (awaitsSource && silence.compareTo(Runner.SILENCE) > 0) {
            summary.add("no data has come for " + Formats.roughly(silence));
        }
        return summary.toString();
    }

    static String summaryOf(TableName table, Activity.Waiting waiting) {
        if (waiting.awaited().contains(table)) {
            return "Waiting for its earlier run to end";
        }
        return waiting.awaited().isEmpty()
                ? "Waiting for one of the loads under way to end"
                : "Waiting for "
                        + Words.list(waiting.awaited().stream()
                                .map(TableName::toString)
                                .toList());
    }

    static String summaryOf(TableResult.Skipped skipped) {
        return "It depends on " + skipped.failed() + ", which failed";
    }

    private static List<Candidate> ended(PageData data, Predicate<TableName> isWanted) {
        List<Candidate> all = new ArrayList<>();
        for (TableName table : data.names().stream().filter(isWanted).toList()) {
            List<Ended> own = data.activity().recent().stream()
                    .filter(one -> one.table().equals(table))
                    .toList();
            own.forEach(one -> all.add(new Candidate(one.started(), () -> ofOwn(one, data))));
            Activity.Running running = data.activity().running().get(table);
            Instant until = running == null ? data.now() : running.progress().started();
            for (Run run : data.mainRecordOf(table).map(TableRecord::runs).orElse(List.of())) {
                // A load that has committed may still be listed as running.
                boolean isListed = running != null && !run.started().isBefore(until.truncatedTo(ChronoUnit.MILLIS));
                if (!isListed && own.stream().noneMatch(one -> isSame(one, run))) {
                    all.add(new Candidate(run.started(), () -> ofRun(table, run, "", List.of(), data)));
                }
            }
        }
        all.sort(Comparator.comparing(Candidate::started).reversed());
        return all;
    }

    private static boolean isSame(Ended own, Run run) {
        return !run.started().isAfter(own.ended())
                && !run.started().isBefore(own.started().truncatedTo(ChronoUnit.MILLIS))
                && !own.isCancelled();
    }

    /** The same bytes are first downloaded and then read, so the two counts are never added up. */
    private static LoadReport.Bytes currentBytes(LoadReport.Progress progress) {
        return progress.isDownloading() ? progress.downloaded() : progress.read();
    }

    private static View ofRunning(TableName table, Activity.Running running, PageData data) {
        Instant started = running.progress().started();
        LoadReport.Bytes bytes = currentBytes(running.progress());
        boolean isMeasured = bytes.done() > 0 && bytes.done() < bytes.expected();
        return new View(
                table,
                statusOf(running),
                running.cause().toString(),
                Formats.moment(started, data.now()),
                Formats.duration(Duration.between(started, data.now())),
                summaryOf(table, running, data),
                0,
                isMeasured ? Long.toString(100 * bytes.done() / bytes.expected()) : "",
                List.of(),
                List.of());
    }

    private static View ofWaiting(TableName table, Activity.Waiting waiting) {
        return new View(
                table,
                Status.QUEUED,
                waiting.cause().toString(),
                new Formats.Moment("", ""),
                "",
                summaryOf(table, waiting),
                0,
                "",
                List.of(),
                List.of());
    }

    private static View ofOwn(Ended own, PageData data) {
        TableResult result = own.result();
        List<Problem> warnings = own.warnings().stream()
                .map(warning -> data.problem(warning.text(), warning.remedy()))
                .toList();
        if (result instanceof TableResult.Done done) {
            return ofRun(done.table(), done.outcome().run(), own.cause().toString(), warnings, data);
        }
        List<Problem> errors = result instanceof TableResult.Failed failed && !own.isCancelled()
                ? List.of(data.problem(failed.error()))
                : List.of();
        return new View(
                result.table(),
                own.isCancelled() ? Status.CANCELLED : errors.isEmpty() ? Status.SKIPPED : Status.FAILED,
                own.cause().toString(),
                Formats.moment(own.started(), data.now()),
                Formats.duration(Duration.between(own.started(), own.ended())),
                result instanceof TableResult.Skipped skipped ? summaryOf(skipped) : "",
                0,
                "",
                errors,
                warnings);
    }

    private static View ofRun(TableName table, Run run, String cause, List<Problem> warnings, PageData data) {
        Status status = Status.of(run);
        StringJoiner summary = new StringJoiner("; ");
        if (status == Status.LOADED || status == Status.REBUILT) {
            summary.add(Words.count(run.rows(), "row")
                    + (run.inputs() == 0 ? "" : " from " + Words.count(run.inputs(), "input")));
        }
        if (status != Status.FAILED && !run.detail().isEmpty()) {
            summary.add(data.declared().containsKey(table) ? KeyWording.of(run.detail()) : run.detail());
        }
        List<Problem> errors = status == Status.FAILED ? List.of(data.problem(run.detail(), "")) : List.of();
        return new View(
                table,
                status,
                cause,
                Formats.moment(run.started(), data.now()),
                Formats.duration(run.duration()),
                summary.toString(),
                run.rejected(),
                "",
                errors,
                warnings);
    }
}
