package dev.decant.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.decant.cluster.RemoteStager;
import dev.decant.destination.LoadedInput;
import dev.decant.digest.Digest;
import dev.decant.digest.HashedInput;
import dev.decant.flow.InputSet;
import dev.decant.source.Origin;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.template.Variables;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The inputs that a plan loads, hashed as staging reads them. */
final class Intake implements InputSet {
    private final Plan plan;
    private final Unpacker unpacker;
    private final byte[] buffer = new byte[Survey.BUFFER_BYTES];
    private final Map<String, Found> read = new HashMap<>();
    private final Set<String> visited = new LinkedHashSet<>();

    Intake(Plan plan, Unpacker unpacker) {
        this.plan = plan;
        this.unpacker = unpacker;
    }

    @Override
    public void forEach(Visitor visitor) throws IOException {
        unpacker.inputs(plan.origins()).forEach(input -> {
            String name = input.place().name();
            if (!plan.passedOver().contains(name)) {
                visited.add(name);
                HashedInput hashed = new HashedInput(input, valuesOf(name, input.values()), buffer);
                visitor.visit(hashed);
                if (hashed.wasTaken()) {
                    note(Found.of(hashed.finish()));
                }
            }
        });
    }

    /** Has a cluster read them instead. Gives nothing if there are none, so that no job is started in vain. */
    Optional<Staged> stageRemotely(RemoteStager stager, StageRequest request) throws IOException {
        Map<String, List<LoadedInput>> carried = plan.carried().values().stream()
                .collect(groupingBy(input -> input.place().input()));
        for (Origin origin : plan.origins()) {
            Map<String, Map<String, String>> values = new HashMap<>();
            for (LoadedInput input : carried.getOrDefault(origin.name(), List.of())) {
                values.put(input.name(), new LinkedHashMap<>(valuesOf(input.name(), origin.values())));
            }
            stager.add(origin, plan.passedOver(), values);
        }
        if (stager.isEmpty()) {
            return Optional.empty();
        }
        RemoteStager.Result result = stager.stage(request);
        for (Digest digest : result.digests()) {
            visited.add(digest.place().name());
            note(Found.of(digest));
        }
        return Optional.of(result.staged());
    }

    /** What staging has read, in order. It stamps their origins, and makes sure that they held what was planned for. */
    List<Found> finish(Survey survey) throws IOException {
        if (read.size() < visited.size()) {
            forEach(input -> {
                if (!read.containsKey(input.place().name())) {
                    input.bytes();
                }
            });
        }
        List<Found> inputs =
                visited.stream().map(name -> requireNonNull(read.get(name))).toList();
        Map<String, List<Found>> byOrigin =
                inputs.stream().collect(groupingBy(input -> input.place().input()));
        for (Origin origin : plan.origins()) {
            List<Found> planned = survey.seenIn(origin);
            if (planned == null) {
                survey.stamp(origin, byOrigin.getOrDefault(origin.name(), List.of()));
                continue;
            }
            for (Found input : planned) {
                Found staged = read.get(input.name());
                if (!plan.passedOver().contains(input.name())
                        && (staged == null || !staged.hash().equals(input.hash()))) {
                    throw RemoteStager.changedMeanwhile(input.place());
                }
            }
        }
        return inputs;
    }

    private void note(Found input) {
        Found before = read.put(input.name(), input);
        if (before != null && !before.hash().equals(input.hash())) {
            throw RemoteStager.changedMeanwhile(input.place());
        }
    }

    /** A rebuilt row keeps the date that it was loaded under. */
    private Map<String, String> valuesOf(String name, Map<String, String> given) {
        LoadedInput earlier = plan.carried().get(name);
        String date = earlier == null ? null : earlier.values().get(Variables.DATE);
        if (date == null) {
            return given;
        }
        Map<String, String> values = new LinkedHashMap<>(given);
        values.put(Variables.DATE, date);
        return values;
    }
}
