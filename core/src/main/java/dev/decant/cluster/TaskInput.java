package dev.decant.cluster;

import static java.util.Objects.requireNonNull;

import dev.decant.error.Place;
import dev.decant.flow.Divisible;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input of one task: whole origins, or a range of one. */
record TaskInput(List<LoadJob.Source> sources, @Nullable Range range) implements Serializable {
    /** So few tasks would leave cores idle, so small files share a task only past this number. */
    private static final int FEWEST_TASKS = 32;

    /** No file has so many lines. */
    private static final long PROVISIONAL = 1L << 60;

    /**
     * Whole lines of a file.
     *
     * @param firstLine until the lines before it have been counted, a provisional number that tells the range
     */
    record Range(Divisible.Seam seam, long from, long to, long firstLine) implements Serializable {}

    /** Divides a job's origins, keeping their order. */
    static List<TaskInput> divide(LoadJob job) {
        long groupBytes = Math.min(
                job.taskBytes(),
                job.sources().stream().mapToLong(LoadJob.Source::bytes).sum() / FEWEST_TASKS);
        List<TaskInput> portions = new ArrayList<>();
        List<LoadJob.Source> group = new ArrayList<>();
        long bytes = 0;
        for (LoadJob.Source source : job.sources()) {
            FileSplits cuts = job.cuts().get(source.file());
            if (cuts != null) {
                portions.addAll(cut(source, cuts));
                group = new ArrayList<>();
                continue;
            }
            if (group.isEmpty() || bytes + source.bytes() > groupBytes) {
                group = new ArrayList<>();
                portions.add(new TaskInput(group, null));
                bytes = 0;
            }
            group.add(source);
            bytes += source.bytes();
        }
        return portions;
    }

    /** Whether its lines have their true numbers. */
    boolean isNumbered() {
        return range == null || range.firstLine < PROVISIONAL;
    }

    /** Whether a place is in this range, under the numbers that its lines had before they were counted. */
    boolean heldProvisionally(Place place) {
        return range != null
                && place.line() >= provisionalLine(range.from)
                && place.line() < provisionalLine(range.to)
                && place.name().equals(sources.get(0).name());
    }

    /** This range, numbered on from the one before it. */
    TaskInput following(TaskInput previous, long itsLines) {
        Range own = requireNonNull(range);
        long firstLine = requireNonNull(previous.range).firstLine + itsLines;
        return new TaskInput(sources, new Range(own.seam, own.from, own.to, firstLine));
    }

    /** This range and the next as one. */
    TaskInput joinedTo(TaskInput next) {
        Range own = requireNonNull(range);
        return new TaskInput(sources, new Range(own.seam, own.from, requireNonNull(next.range).to, own.firstLine));
    }

    private static List<TaskInput> cut(LoadJob.Source source, FileSplits cuts) {
        List<Long> starts = cuts.starts();
        List<TaskInput> pieces = new ArrayList<>();
        for (int index = 0; index < starts.size(); index++) {
            long from = starts.get(index);
            long to = index + 1 < starts.size() ? starts.get(index + 1) : source.bytes();
            pieces.add(new TaskInput(
                    List.of(source), new Range(cuts.seam(), from, to, from == 0 ? 1 : provisionalLine(from))));
        }
        return pieces;
    }

    /** It leaves room for a line to each byte, and for the place after the last. */
    private static long provisionalLine(long offset) {
        return PROVISIONAL + 2 * offset;
    }
}
