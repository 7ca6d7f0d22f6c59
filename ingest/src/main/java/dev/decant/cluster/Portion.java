package dev.decant.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input of one task: whole origins, or a range of one. */
record Portion(List<LoadJob.Source> sources, @Nullable Range range) implements Serializable {
    /** So few tasks would leave cores idle, so small files share a task only past this number. */
    private static final int FEWEST_TASKS = 32;

    /** Whole lines of a file. */
    record Range(long from, long to, long firstLine) implements Serializable {}

    /** Divides a job's origins, keeping their order. */
    static List<Portion> divide(LoadJob job, SharedFolder folder, Runner runner) throws IOException {
        List<LineCount> counts = new ArrayList<>();
        job.sources().forEach(source -> counts.addAll(countsOf(source, job, folder)));
        Iterator<Object> counted = Jobs.runAll(counts, runner).iterator();
        long groupBytes = Math.min(
                job.taskBytes(),
                job.sources().stream().mapToLong(LoadJob.Source::bytes).sum() / FEWEST_TASKS);
        List<Portion> portions = new ArrayList<>();
        List<LoadJob.Source> group = new ArrayList<>();
        long bytes = 0;
        for (LoadJob.Source source : job.sources()) {
            if (source.seam() != null) {
                portions.addAll(cut(source, countsOf(source, job, folder).size(), counted));
                group = new ArrayList<>();
                continue;
            }
            if (group.isEmpty() || bytes + source.bytes() > groupBytes) {
                group = new ArrayList<>();
                portions.add(new Portion(group, null));
                bytes = 0;
            }
            group.add(source);
            bytes += source.bytes();
        }
        return portions;
    }

    /** This range and the next as one. */
    Portion joinedTo(Portion next) {
        Range own = requireNonNull(range);
        return new Portion(sources, new Range(own.from, requireNonNull(next.range).to, own.firstLine));
    }

    private static List<LineCount> countsOf(LoadJob.Source source, LoadJob job, SharedFolder folder) {
        List<LineCount> counts = new ArrayList<>();
        long step = source.bytes() / (source.bytes() / job.taskBytes() + 1) + 1;
        for (long from = 0; source.seam() != null && from < source.bytes(); from += step) {
            counts.add(new LineCount(folder, source, from, Math.min(source.bytes(), from + step)));
        }
        return counts;
    }

    private static List<Portion> cut(LoadJob.Source source, int ranges, Iterator<Object> counted) {
        List<Portion> pieces = new ArrayList<>();
        long from = 0;
        long firstLine = 1;
        long line = 1;
        for (int index = 0; index < ranges; index++) {
            LineCount.Result count = Jobs.unwrap(counted.next(), LineCount.Result.class);
            if (index > 0 && count.seam() >= 0) {
                pieces.add(new Portion(List.of(source), new Range(from, count.seam(), firstLine)));
                from = count.seam();
                firstLine = line + count.linesBeforeSeam();
            }
            line += count.lines();
        }
        pieces.add(new Portion(List.of(source), new Range(from, source.bytes(), firstLine)));
        return pieces;
    }
}
