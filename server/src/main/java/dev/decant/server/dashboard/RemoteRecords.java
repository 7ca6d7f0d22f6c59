package dev.decant.server.dashboard;

import dev.decant.destination.Destination;
import dev.decant.destination.TableName;
import dev.decant.error.Failures;
import dev.decant.load.TableLocation;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Reporter;
import dev.decant.server.trigger.Activity;
import dev.decant.server.trigger.Ended;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/**
 * What databases, buckets and folders hold of the project's tables. They are asked in the background, and only while a
 * page is open, so that a slow one holds up no page.
 */
final class RemoteRecords {
    private static final int AT_ONCE = 4;
    private static final Duration FRESH = Duration.ofSeconds(10);

    /** BigQuery bills for each look. */
    private static final Duration FRESH_IN_BIGQUERY = Duration.ofMinutes(1);

    /** An answer holds for one version of the project, until the server's next run of the table. */
    private record Question(Project project, Optional<Instant> lastRun) {}

    private record Answer(Question question, Instant expires, List<TableRecord> records) {}

    private final Clock clock;
    private final Executor executor;
    private final Map<TableName, Answer> answers = new HashMap<>();
    private final Set<TableName> beingAsked = new HashSet<>();

    RemoteRecords(Clock clock, Executor executor) {
        this.clock = clock;
        this.executor = executor;
    }

    synchronized Map<TableName, List<TableRecord>> get(Project project, Activity activity) {
        Map<TableName, List<TableRecord>> known = new HashMap<>();
        Map<Table, Question> due = new LinkedHashMap<>();
        for (Table table : project.tables()) {
            if (table.name().isWildcard()
                    || table.options().commit.to.stream().allMatch(TableLocation.WAREHOUSE::equals)) {
                continue;
            }
            Question question =
                    new Question(project, activity.latestOf(table.name()).map(Ended::ended));
            Answer answer = answers.get(table.name());
            if (answer != null) {
                known.put(table.name(), answer.records());
            }
            if (answer == null
                    || !answer.question().equals(question)
                    || answer.expires().isBefore(clock.instant())) {
                due.put(table, question);
            }
        }
        due.keySet().removeIf(table -> !beingAsked.add(table.name()));
        Queue<Map.Entry<Table, Question>> queue = new ConcurrentLinkedQueue<>(due.entrySet());
        for (int thread = 0; thread < Math.min(AT_ONCE, due.size()); thread++) {
            executor.execute(() -> {
                for (Map.Entry<Table, Question> next = queue.poll(); next != null; next = queue.poll()) {
                    keep(next.getKey(), next.getValue(), ask(next.getKey(), project));
                }
            });
        }
        return known;
    }

    private static List<TableRecord> ask(Table table, Project project) {
        List<TableRecord> records = new ArrayList<>();
        String place = "its destination";
        try {
            for (TableLocation location : project.sitesOf(table, Reporter.SILENT)) {
                place = location.label();
                if (!location.isWarehouse()) {
                    Destination destination = location.destination();
                    records.add(TableRecord.of(place, destination.peek(table.name()), destination.runs(table.name())));
                }
            }
        } catch (IOException | RuntimeException e) {
            records.add(TableRecord.unreachable(place, Failures.explain(e)));
        }
        return records;
    }

    private synchronized void keep(Table table, Question question, List<TableRecord> records) {
        boolean isBilled = records.stream().anyMatch(record -> record.place().startsWith("bigquery:"));
        Instant expires = clock.instant().plus(isBilled ? FRESH_IN_BIGQUERY : FRESH);
        answers.put(table.name(), new Answer(question, expires, records));
        beingAsked.remove(table.name());
    }
}
