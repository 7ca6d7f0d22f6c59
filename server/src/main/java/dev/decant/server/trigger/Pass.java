package dev.decant.server.trigger;

import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Reporter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run over some tables, from the request to its end. */
public final class Pass {
    private static final int MOST_WARNINGS = 20;

    /** Something that a load has said of its inputs. */
    public record Warning(String text, String remedy) {}

    /** What has become of one table. */
    public record Ended(TableResult result, Cause cause, Instant started, Instant ended, List<Warning> warnings) {}

    /** The table that is being loaded. The bytes are the sources', and none may be expected yet. */
    public record Progress(TableName table, Instant started, long bytes, long expectedBytes, long rows) {}

    final Project project;
    final Set<TableName> roots;
    private final List<Table> tables;
    private final Cause cause;
    private final CompletableFuture<List<TableResult>> results = new CompletableFuture<>();
    private final List<Warning> warnings = new ArrayList<>();
    private int position;
    private @Nullable Instant started;
    private long bytes;
    private long expectedBytes;
    private long rows;

    Pass(Project project, Set<TableName> roots, List<Table> tables, Cause cause) {
        this.project = project;
        this.roots = roots;
        this.tables = tables;
        this.cause = cause;
    }

    public Cause cause() {
        return cause;
    }

    /** It is cancelled if the server stops before the run starts. */
    public CompletableFuture<List<TableResult>> results() {
        return results;
    }

    public synchronized Optional<Progress> progress() {
        return started == null || position == tables.size()
                ? Optional.empty()
                : Optional.of(new Progress(tables.get(position).name(), started, bytes, expectedBytes, rows));
    }

    /** The tables whose turn is still to come. */
    public synchronized List<TableName> waiting() {
        return tables.stream()
                .skip(started == null ? 0 : position + 1L)
                .map(Table::name)
                .toList();
    }

    List<Table> tables() {
        return tables;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions only take notes.
    void whenEnded(Consumer<List<TableResult>> action) {
        results.thenAccept(action);
    }

    /** Begins with the first table, and returns what its loads report to. */
    synchronized Reporter begin(Reporter log) {
        started = Instant.now();
        return new Reporter() {
            @Override
            public void warn(Place place, String reason, String remedy) {
                log.warn(place, reason, remedy);
                keep(new Warning(place.describe(reason), remedy));
            }

            @Override
            public void expectBytes(long count) {
                advance(0, count, 0);
            }

            @Override
            public void readBytes(long count) {
                advance(count, 0, 0);
            }

            @Override
            public void addRows(long count) {
                advance(0, 0, count);
            }
        };
    }

    /** Ends the present table, and moves on to the next. */
    synchronized Ended end(TableResult result) {
        Ended ended = new Ended(result, cause, Objects.requireNonNull(started), Instant.now(), List.copyOf(warnings));
        position++;
        started = ended.ended();
        warnings.clear();
        bytes = 0;
        expectedBytes = 0;
        rows = 0;
        return ended;
    }

    /** The warnings since the last table ended, which are about the messages of {@code notify}. */
    synchronized List<Warning> lastWarnings() {
        return List.copyOf(warnings);
    }

    private synchronized void keep(Warning warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(warning);
        } else if (warnings.size() == MOST_WARNINGS) {
            warnings.add(new Warning("there are more warnings in the server's log", ""));
        }
    }

    private synchronized void advance(long moreBytes, long moreExpected, long moreRows) {
        bytes += moreBytes;
        expectedBytes += moreExpected;
        rows += moreRows;
    }
}
