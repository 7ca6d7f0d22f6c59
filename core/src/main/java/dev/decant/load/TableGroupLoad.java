package dev.decant.load;

import dev.decant.destination.Run;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Loads the tables that a name such as {@code shop.*} stands for, each in a commit of its own. */
final class TableGroupLoad {
    private TableGroupLoad() {}

    /** A table that fails holds no other back. Each one's outcome is reported as it comes, and their sum is returned. */
    static Outcome load(Job whole, List<Job> jobs, Loader loader, Reporter reporter) {
        Instant started = Instant.now();
        List<Outcome> outcomes = new ArrayList<>();
        Map<String, DecantException> failures = new LinkedHashMap<>();
        for (Job job : jobs) {
            try {
                Outcome outcome = loader.load(job);
                reporter.note(outcome.sentence());
                outcomes.add(outcome);
            } catch (IOException | RuntimeException failure) {
                failures.put(job.table().toString(), Failures.explain(failure));
            }
        }
        if (!failures.isEmpty()) {
            DecantException first = failures.values().iterator().next();
            failures.values().stream()
                    .skip(1)
                    .forEach(other -> reporter.warn(other.place(), other.reason(), other.remedy()));
            throw new DecantException(
                    first.failure(),
                    first.place(),
                    first.reason() + " (not loaded: " + Words.list(failures.keySet()) + ")",
                    first.remedy(),
                    first);
        }
        List<Run> runs =
                outcomes.stream().filter(Outcome::changed).map(Outcome::run).toList();
        return new Outcome(
                whole.table(),
                new Run(
                        started,
                        Duration.between(started, Instant.now()),
                        whole.rules().mode().toString(),
                        runs.isEmpty() ? Run.Result.UNCHANGED : Run.Result.LOADED,
                        runs.stream().mapToInt(Run::inputs).sum(),
                        runs.stream().mapToLong(Run::rows).sum(),
                        runs.stream().mapToLong(Run::rejected).sum(),
                        ""),
                outcomes.stream().mapToLong(Outcome::tableRows).sum());
    }
}
