package dev.decant.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.decant.cluster.RemoteStager;
import dev.decant.error.Place;
import dev.decant.flow.InputSet;
import dev.decant.flow.digest.Digest;
import dev.decant.flow.digest.HashedInput;
import dev.decant.load.plan.LoadPlan;
import dev.decant.source.Origin;
import dev.decant.stage.LoadedRecords;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The inputs that a plan reads, hashed as staging reads them. */
final class PlannedInputs implements InputSet {
    private final List<Origin> origins = new ArrayList<>();
    private final Map<String, LoadPlan.Read> reads = new HashMap<>();
    private final Set<String> passedOver;
    private final Unpacker unpacker;
    private final byte[] buffer = new byte[InputScanner.BUFFER_BYTES];
    private final Map<String, Digest> digests = new HashMap<>();
    private final Set<String> visited = new LinkedHashSet<>();

    /** It takes over the set of the inputs whose contents are known. */
    PlannedInputs(List<LoadPlan.Read> planned, List<Origin> listed, Set<String> known, Unpacker unpacker) {
        this.unpacker = unpacker;
        this.passedOver = known;
        Map<String, Origin> byName = new HashMap<>();
        listed.forEach(origin -> byName.put(origin.name(), origin));
        for (LoadPlan.Read read : planned) {
            if (!read.isEmpty()) {
                reads.put(read.input().name(), read);
                passedOver.remove(read.input().name());
                Origin origin = byName.remove(read.input().place().input());
                if (origin != null) {
                    origins.add(origin);
                }
            }
        }
    }

    @Override
    public void forEach(Visitor visitor) throws IOException {
        unpacker.inputs(origins).forEach(input -> {
            String name = input.place().name();
            if (!passedOver.contains(name)) {
                visited.add(name);
                HashedInput hashed =
                        new HashedInput(input, readOf(input.place()).values(), buffer);
                visitor.visit(hashed);
                if (hashed.wasTaken()) {
                    note(hashed.finish());
                }
            }
        });
    }

    /** Whether any input is read from its middle. */
    boolean passesOverRecords() {
        return reads.values().stream().anyMatch(read -> read.from().bytes() > 0);
    }

    /** Counts the records that are to be passed over, by their inputs' names. */
    Map<String, LoadedRecords> loadedRecords(Stager stager, Unpacker quiet) throws IOException {
        Set<String> holders = reads.values().stream()
                .filter(read -> read.from().bytes() > 0)
                .map(read -> read.input().place().input())
                .collect(toSet());
        Map<String, LoadedRecords> loaded = new HashMap<>();
        quiet.inputs(origins.stream()
                        .filter(origin -> holders.contains(origin.name()))
                        .toList())
                .forEach(input -> {
                    LoadPlan.Read read = reads.get(input.place().name());
                    if (read != null && read.from().bytes() > 0) {
                        loaded.put(
                                input.place().name(),
                                stager.recordsIn(input, read.from().bytes()));
                    }
                });
        return loaded;
    }

    /** Has a cluster read them instead. Gives nothing if there are none, so that no job is started in vain. */
    Optional<Staged> stageRemotely(RemoteStager stager, StageRequest request) throws IOException {
        Map<String, Map<String, Map<String, String>>> ownValues = new HashMap<>();
        for (LoadPlan.Read read : reads.values()) {
            if (read.earlier() != null) {
                ownValues
                        .computeIfAbsent(read.input().place().input(), origin -> new HashMap<>())
                        .put(read.input().name(), new LinkedHashMap<>(read.values()));
            }
        }
        for (Origin origin : origins) {
            stager.add(origin, passedOver, ownValues.getOrDefault(origin.name(), Map.of()));
        }
        if (stager.isEmpty()) {
            return Optional.empty();
        }
        RemoteStager.Result result = stager.stage(request);
        for (Digest digest : result.digests()) {
            visited.add(digest.place().name());
            note(digest);
        }
        return Optional.of(result.staged());
    }

    /** What staging has read, in order. */
    List<StagedInput> finish(Staged staged) throws IOException {
        if (digests.size() < visited.size()) {
            forEach(input -> {
                if (!digests.containsKey(input.place().name())) {
                    input.bytes();
                }
            });
        }
        for (LoadPlan.Read read : reads.values()) {
            if (read.input().content() != null && !visited.contains(read.input().name())) {
                throw RemoteStager.changedMeanwhile(read.input().place());
            }
        }
        List<StagedInput> inputs = new ArrayList<>();
        for (String name : visited) {
            Digest digest = requireNonNull(digests.get(name));
            inputs.add(new StagedInput(
                    readOf(digest.place()),
                    digest,
                    requireNonNull(staged.inputs().get(name))));
        }
        return inputs;
    }

    /** The plan knows an archive that it has not read only by the archive's own name. */
    private LoadPlan.Read readOf(Place input) {
        LoadPlan.Read read = reads.getOrDefault(input.name(), reads.get(input.input()));
        if (read == null) {
            throw RemoteStager.changedMeanwhile(input);
        }
        return read;
    }

    private void note(Digest digest) {
        Digest before = digests.put(digest.place().name(), digest);
        if (before != null && !before.hash().equals(digest.hash())) {
            throw RemoteStager.changedMeanwhile(digest.place());
        }
    }
}
