package dev.decant.cluster;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.digest.Digest;
import dev.decant.schema.Partitioning;
import dev.decant.scratch.Scratch;
import dev.decant.stage.PartialStage;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.stage.StatsMerger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drives a load. In the first round each task types its rows by its own evidence. All the evidence is then merged, and
 * only the tasks whose parts differ from what it calls for are run again.
 *
 * <p>To number the lines of a piece, all those before it must be read. So that is put off until a warning or an error
 * names one, whose piece is then run again.
 */
final class Rounds {
    private final LoadJob job;
    private final SharedFolder folder;
    private final Runner runner;
    private List<TaskInput> portions;
    /** By portion: what its last task gave. */
    private List<Object> results;

    private PartialStage.@Nullable Terms terms;

    Rounds(LoadJob job, SharedFolder folder, Runner runner) {
        this.job = job;
        this.folder = folder;
        this.runner = runner;
        this.portions = TaskInput.divide(job);
        this.results = new ArrayList<>(Collections.nCopies(portions.size(), StageTask.Undone.SPARED));
    }

    LoadJob.Result run() throws IOException {
        if (job.keepsLineNumbers()) {
            numberUpTo(portions.size() - 1);
        }
        while (true) {
            try {
                LoadJob.Result result = settle();
                if (!renumber(result.made().remarks().stream().map(CollectedWarnings.Remark::place))) {
                    return result;
                }
            } catch (DecantException error) {
                if (!renumber(Stream.of(error.place()))) {
                    throw error;
                }
            }
        }
    }

    private LoadJob.Result settle() throws IOException {
        CollectedWarnings remarks = new CollectedWarnings();
        try (Scratch scratch = Scratch.create()) {
            Stager stager = job.recipe().stager(folder, scratch.folder(), remarks);
            for (int round = 0; round < Stager.MOST_PASSES; round++) {
                List<StageTask.Done> done = complete();
                StatsMerger settlement = stager.settle(
                        done.stream().map(StageTask.Done::share).toList(),
                        job.recipe().request(scratch.folder()));
                terms = settlement.terms();
                results.replaceAll(result ->
                        settlement.accepts(((StageTask.Done) result).share()) ? result : StageTask.Undone.SPARED);
                if (!results.contains(StageTask.Undone.SPARED)) {
                    return gather(done, settlement, remarks);
                }
            }
        }
        throw Stager.unsettled();
    }

    /** Has the pieces run again in which these places have provisional lines, and tells whether there are any. */
    private boolean renumber(Stream<@Nullable Place> told) throws IOException {
        List<Place> places = told.filter(Objects::nonNull).toList();
        int last = -1;
        for (int index = 0; index < portions.size(); index++) {
            if (places.stream().anyMatch(portions.get(index)::heldProvisionally)) {
                results.set(index, StageTask.Undone.SPARED);
                last = index;
            }
        }
        numberUpTo(last);
        return last >= 0;
    }

    private void numberUpTo(int last) throws IOException {
        List<Integer> due = IntStream.rangeClosed(0, last)
                .filter(index -> !portions.get(index).isNumbered())
                .boxed()
                .toList();
        Iterator<Object> counts = Jobs.runAll(
                        due.stream()
                                .map(index -> new LineCount(folder, portions.get(index - 1)))
                                .toList(),
                        runner)
                .iterator();
        for (int index : due) {
            long lines = Jobs.unwrap(counts.next(), Long.class);
            portions.set(index, portions.get(index).following(portions.get(index - 1), lines));
        }
    }

    /** Runs the tasks that are not done until all are, or the first of them that is not has failed. */
    private List<StageTask.Done> complete() throws IOException {
        while (true) {
            List<Integer> open = IntStream.range(0, results.size())
                    .filter(index -> !(results.get(index) instanceof StageTask.Done))
                    .boxed()
                    .toList();
            if (open.isEmpty()) {
                return results.stream().map(StageTask.Done.class::cast).toList();
            }
            if (results.get(open.get(0)) instanceof DecantException error) {
                throw error;
            }
            // A task that failed after a torn one may have begun inside a record, so it is not believed yet.
            List<Integer> due = open.stream()
                    .filter(index -> results.get(index) == StageTask.Undone.SPARED)
                    .toList();
            String stopSign = "stop-" + UUID.randomUUID();
            List<Object> given = Jobs.runAll(
                    due.stream()
                            .map(index -> new StageTask(folder, job.recipe(), portions.get(index), terms, stopSign))
                            .toList(),
                    runner);
            for (int index = 0; index < due.size(); index++) {
                results.set(due.get(index), given.get(index));
            }
            mend();
        }
    }

    /** Joins each piece that ends inside a record to the next. */
    private void mend() {
        List<TaskInput> mended = new ArrayList<>();
        List<Object> kept = new ArrayList<>();
        int index = 0;
        while (index < portions.size()) {
            boolean torn = results.get(index) == StageTask.Undone.TORN;
            mended.add(torn ? portions.get(index).joinedTo(portions.get(index + 1)) : portions.get(index));
            kept.add(torn ? StageTask.Undone.SPARED : results.get(index));
            index += torn ? 2 : 1;
        }
        portions = mended;
        results = kept;
    }

    private LoadJob.Result gather(List<StageTask.Done> done, StatsMerger settlement, CollectedWarnings remarks) {
        List<LoadJob.SharedPart> parts = new ArrayList<>();
        List<LoadJob.SharedPart> rejects = new ArrayList<>();
        Map<Place, Digest> digests = new LinkedHashMap<>();
        for (StageTask.Done task : done) {
            parts.addAll(task.made().parts());
            rejects.addAll(task.made().rejects());
            task.made().digests().forEach(digest -> digests.merge(digest.place(), digest, Digest::followedBy));
            task.made().remarks().forEach(remark -> remark.tell(remarks));
        }
        Staged staged = settlement.finish(remarks);
        Partitioning partitioning = job.recipe().partitioning();
        if (partitioning != null
                && parts.stream().map(LoadJob.SharedPart::partition).distinct().count() > partitioning.limit()) {
            throw partitioning.tooMany();
        }
        parts.sort(Comparator.comparing(LoadJob.SharedPart::partition));
        return new LoadJob.Result(
                staged.schema(),
                staged.inputs(),
                new LoadJob.Yield(parts, rejects, List.copyOf(digests.values()), remarks.list()));
    }
}
