package dev.decant.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.flow.digest.ContentHash;
import dev.decant.load.plan.FoundInput;
import dev.decant.load.plan.Settings;
import dev.decant.source.Content;
import dev.decant.source.Origin;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cheap signs, such as a file's size and times, that an origin still holds what the record says. */
final class Stamps {
    private final Map<String, String> recorded;
    private final Map<String, String> stamps;
    private final String members;

    Stamps(Ledger ledger, Settings settings) {
        this.recorded = ledger.stamps();
        this.stamps = new LinkedHashMap<>(recorded);
        this.members = settings.members();
    }

    boolean vouchFor(Origin origin, List<FoundInput> inputs) throws IOException {
        String stamp = stampOf(origin, inputs);
        return stamp != null && stamp.equals(recorded.get(origin.name()));
    }

    /** Notes what an origin holds, so that the next run need not read it. */
    void note(Origin origin, List<FoundInput> inputs) throws IOException {
        String stamp = stampOf(origin, inputs);
        if (stamp == null) {
            stamps.remove(origin.name());
        } else {
            stamps.put(origin.name(), stamp);
        }
    }

    /** Those to keep with these records. */
    Map<String, String> of(List<LoadedInput> inputs) {
        Map<String, String> kept = new LinkedHashMap<>(stamps);
        kept.keySet()
                .retainAll(inputs.stream().map(input -> input.place().input()).collect(toSet()));
        return kept;
    }

    /** It covers the inputs too, and so stops matching when the record says more or less than the origin held. */
    private @Nullable String stampOf(Origin origin, List<FoundInput> inputs) throws IOException {
        Content content = origin.fetch().orElse(null);
        String stamp = content == null ? null : content.stamp();
        if (stamp == null) {
            return null;
        }
        long sum = 0;
        for (FoundInput input : inputs) {
            sum += (long) input.place().member().hashCode() * 31
                    + requireNonNull(input.content()).hash().hashCode();
        }
        return ContentHash.of(String.join(" ", stamp, members, Long.toString(sum)));
    }
}
