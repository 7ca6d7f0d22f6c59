package dev.decant.server.trigger;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.TableName;
import dev.decant.error.Failures;
import dev.decant.project.Project;
import dev.decant.project.Schedule;
import dev.decant.project.Table;
import dev.decant.serve.ServerContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Fires the schedules. A file records up to when each has been served, so that a restart knows what it has missed. */
final class Timetable {
    /** A clock that is set back by more than this was wrong, and its times are not waited for. */
    private static final Duration CORRECTION = Duration.ofHours(3);

    private static final Duration LATE = Duration.ofMinutes(1);

    private record Entry(Table table, Schedule schedule, Instant since, Instant next) {}

    private final ServerContext context;
    private final Runner runner;
    private final Path file;
    private final Properties served = new Properties();
    private final Map<TableName, Entry> entries = new ConcurrentHashMap<>();

    Timetable(ServerContext context, Runner runner) throws IOException {
        this.context = context;
        this.runner = runner;
        this.file = context.folder().resolve(".decant/schedules.properties");
        if (Files.exists(file)) {
            try (InputStream saved = Files.newInputStream(file)) {
                served.load(saved);
            }
        }
    }

    Optional<Instant> next(TableName table) {
        return Optional.ofNullable(entries.get(table)).map(Entry::next);
    }

    /** However many of a table's times have passed, it runs once. */
    void tick(Project project, Instant now) {
        Map<TableName, Entry> current = new HashMap<>();
        List<Entry> due = new ArrayList<>();
        boolean isLate = false;
        for (Table table : project.tables()) {
            String cron = table.options().trigger.schedule;
            if (cron != null) {
                Entry entry = entryOf(table, cron, now);
                if (!entry.next().isAfter(now)) {
                    isLate |= entry.next().plus(LATE).isBefore(now);
                    entry = new Entry(
                            table, entry.schedule(), now, entry.schedule().next(now));
                    due.add(entry);
                }
                current.put(table.name(), entry);
            }
        }
        entries.putAll(current);
        entries.keySet().retainAll(current.keySet());
        if (!due.isEmpty()) {
            Set<TableName> tables =
                    due.stream().map(entry -> entry.table().name()).collect(toSet());
            runner.request(project, tables, isLate ? Cause.CATCH_UP : Cause.SCHEDULE)
                    .whenEnded(results -> due.forEach(this::record));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Each reading of the project has tables of its own.
    private Entry entryOf(Table table, String cron, Instant now) {
        Entry known = entries.get(table.name());
        if (known != null && known.table() == table && known.since().isBefore(now.plus(CORRECTION))) {
            return known;
        }
        Schedule schedule = new Schedule(cron, table.options().trigger.zone());
        Instant since = known != null && known.schedule().toString().equals(schedule.toString())
                ? known.since()
                : recorded(table, schedule);
        if (since != null && since.isBefore(now.plus(CORRECTION))) {
            return new Entry(table, schedule, since, schedule.next(since));
        }
        Entry fresh = new Entry(table, schedule, now, schedule.next(now));
        record(fresh);
        return fresh;
    }

    private @Nullable Instant recorded(Table table, Schedule schedule) {
        String[] parts = served.getProperty(table.name().toString(), "").split(" ", 2);
        boolean isSame = parts.length == 2 && parts[0].matches("\\d{1,12}") && parts[1].equals(schedule.toString());
        return isSame ? Instant.ofEpochSecond(Long.parseLong(parts[0])) : null;
    }

    private synchronized void record(Entry entry) {
        served.setProperty(entry.table().name().toString(), entry.since().getEpochSecond() + " " + entry.schedule());
        try {
            Files.createDirectories(file.getParent());
            Path draft = file.resolveSibling(
                    file.getFileName() + "." + ProcessHandle.current().pid());
            try (OutputStream out = Files.newOutputStream(draft)) {
                served.store(out, "Up to when each schedule has been served");
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            context.errors().accept(Failures.explain(e));
        }
    }
}
