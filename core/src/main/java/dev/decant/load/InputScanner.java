package dev.decant.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.decant.cluster.RemoteStager;
import dev.decant.destination.Fingerprint;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.flow.digest.Digest;
import dev.decant.flow.digest.HashedInput;
import dev.decant.load.plan.FoundInput;
import dev.decant.load.plan.Inventory;
import dev.decant.load.plan.Settings;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out what the listed origins hold, reading as little as it can. A stamp vouches for most known ones. One that
 * nothing links to the record is left for staging to read, which hashes it on the way.
 */
final class InputScanner {
    static final int BUFFER_BYTES = 1 << 18;

    private final InputListing listing;
    private final RecordIndex record;
    private final Stamps stamps;
    private final Unpacker unpacker;
    private final PrefixFinder prefixes;
    private final boolean mayFetch;
    private final boolean looksForAbsent;
    private final byte[] buffer = new byte[BUFFER_BYTES];

    /** The inputs of the origins whose contents are known, by the origin's name. */
    private final Map<String, List<FoundInput>> known = new HashMap<>();

    /** One that may not fetch takes every known origin to be as recorded. */
    InputScanner(Job job, InputListing listing, Ledger ledger, Settings settings, boolean mayFetch) {
        this.listing = listing;
        this.record = new RecordIndex(job, listing, ledger, settings);
        this.stamps = new Stamps(ledger, settings);
        this.unpacker = new Unpacker(job.options().unpack, Reporter.SILENT);
        this.prefixes = new PrefixFinder(ledger.inputs(), unpacker);
        this.mayFetch = mayFetch;
        this.looksForAbsent = job.options().source.missing != SourceOptions.Missing.FAIL
                && !ledger.inputs().isEmpty()
                && (job.rules().reloads() || job.rules().upserts());
    }

    /** Takes stock of the origins that are listed now. Those that it has read before are not read again. */
    Inventory scan(boolean readsAll) throws IOException {
        List<Origin> absent = new ArrayList<>();
        for (Origin origin : listing.origins()) {
            if (origin.kind() == Origin.Kind.STREAM) {
                continue;
            }
            // An origin that was missing may have been found among the kept downloads since.
            boolean isUnread = known.getOrDefault(origin.name(), List.of()).isEmpty();
            boolean reads = record.knows(origin) || (mayFetch && (readsAll || record.mayKnow(origin)));
            if (mayFetch && (reads || looksForAbsent) && origin.fetch().isEmpty()) {
                absent.add(origin);
                known.put(origin.name(), List.of());
            } else if (reads && isUnread) {
                known.put(origin.name(), read(origin));
            }
        }
        return inventory(absent);
    }

    /**
     * Takes stock again once staging has read the inputs, and makes sure that they held what was planned for.
     *
     * @param looksForDuplicates whether it matters what the inputs that were left unread begin with
     */
    Inventory rescan(List<StagedInput> staged, boolean looksForDuplicates) throws IOException {
        Map<String, List<StagedInput>> byOrigin = staged.stream()
                .collect(groupingBy(input -> input.digest().place().input()));
        for (Origin origin : listing.origins()) {
            List<StagedInput> inputs = byOrigin.getOrDefault(origin.name(), List.of());
            List<FoundInput> planned = known.get(origin.name());
            if (planned != null) {
                known.put(origin.name(), confirmed(planned, inputs));
                continue;
            }
            List<FoundInput> found = new ArrayList<>();
            for (StagedInput input : inputs) {
                found.add(found(origin, input.digest()).staged(input.hasRows()));
                if (looksForDuplicates && origin.kind() != Origin.Kind.STREAM) {
                    prefixes.add(origin, input.digest());
                }
            }
            known.put(origin.name(), found);
            stamps.note(origin, found);
        }
        return inventory(List.of());
    }

    /** Whether the table has rows from under this name. A stream's name says nothing about what it holds. */
    boolean isKnown(Origin origin) {
        return record.knows(origin);
    }

    /** The names of all the inputs whose contents are known. */
    Set<String> knownInputs() {
        return known.values().stream()
                .flatMap(List::stream)
                .map(FoundInput::name)
                .collect(toCollection(HashSet::new));
    }

    /** Whether a recorded input is a file that exists, but is not listed. */
    boolean isUnlisted(LoadedInput input) {
        return input.current()
                && !known.containsKey(input.place().input())
                && listing.exists(input.place().input());
    }

    /** The stamps to keep with these records. */
    Map<String, String> stampsFor(List<LoadedInput> inputs) {
        return stamps.of(inputs);
    }

    private Inventory inventory(List<Origin> absent) throws IOException {
        Map<String, List<FoundInput.Start>> starts = prefixes.find();
        List<FoundInput> inputs = new ArrayList<>();
        for (Origin origin : listing.origins()) {
            List<FoundInput> held = known.get(origin.name());
            if (held == null) {
                inputs.add(FoundInput.unread(origin.name(), origin.values(), origin.kind() == Origin.Kind.STREAM));
                continue;
            }
            for (FoundInput plain : held) {
                FoundInput input =
                        starts.containsKey(plain.name()) ? plain.withStarts(starts.get(plain.name())) : plain;
                if (record.isWanted(input, listing.interestIn(origin))) {
                    inputs.add(origin.kind() == Origin.Kind.PAGED ? input.asAnswer() : input);
                }
            }
        }
        return new Inventory(inputs, record.stillThere(inputs, known.keySet()), record.heldBy(absent));
    }

    private List<FoundInput> read(Origin origin) throws IOException {
        String modified = mayFetch ? RecordIndex.modified(origin) : "";
        List<FoundInput> inputs = new ArrayList<>();
        for (LoadedInput input : record.currentIn(origin)) {
            String time = mayFetch ? modified : input.get(Detail.MODIFIED);
            inputs.add(FoundInput.of(
                    input.place(), origin.values(), input.content(), input.get(Detail.HEAD), time, false));
        }
        if (!mayFetch || stamps.vouchFor(origin, inputs)) {
            return inputs;
        }
        inputs.clear();
        unpacker.unpack(origin, input -> {
            Digest digest = new HashedInput(input, input.values(), buffer).finish();
            FoundInput found = found(origin, digest);
            inputs.add(found);
            if (!record.isLoaded(found)) {
                prefixes.add(origin, digest);
            }
        });
        stamps.note(origin, inputs);
        return inputs;
    }

    private static List<FoundInput> confirmed(List<FoundInput> planned, List<StagedInput> staged) {
        Map<String, FoundInput> inputs = new LinkedHashMap<>();
        planned.forEach(input -> inputs.put(input.name(), input));
        for (StagedInput input : staged) {
            FoundInput before = inputs.get(input.name());
            if (before == null || !before.holds(input.content())) {
                throw RemoteStager.changedMeanwhile(input.digest().place());
            }
            inputs.put(input.name(), before.staged(input.hasRows()));
        }
        return List.copyOf(inputs.values());
    }

    private static FoundInput found(Origin origin, Digest digest) throws IOException {
        return FoundInput.of(
                digest.place(),
                origin.values(),
                new Fingerprint(digest.hash(), digest.bytes()),
                digest.head(),
                RecordIndex.modified(origin),
                origin.kind() == Origin.Kind.STREAM);
    }
}
