package dev.decant.load;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Rows;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.increment.Since;
import dev.decant.load.plan.Settings;
import dev.decant.options.TableOptions;
import dev.decant.source.Extraction;
import dev.decant.source.Origin;
import dev.decant.stage.Staged;
import dev.decant.template.Variables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code since} and {@code deletes} add to one attempt at a load: their inputs are always news, as pipes are. */
final class Increments {
    private final Job job;
    private final @Nullable Since since;
    private final boolean continues;

    /** Takes the record to go on from, which is empty for a load from the start. */
    Increments(Job job, Ledger ledger) {
        this.job = job;
        this.since = job.options().increment.since == null ? null : new Since(job.options(), ledger.settings());
        this.continues = since != null && !since.cursors().isEmpty();
    }

    /** Whether the origins are asked for less than all their rows. */
    boolean continues() {
        return continues;
    }

    boolean follows() {
        return since != null;
    }

    boolean isAlwaysNew() {
        return since != null || job.options().increment.deletes;
    }

    Extraction extraction() {
        TableOptions options = job.options();
        return since == null
                ? new Extraction(
                        options.unpack.members,
                        false,
                        null,
                        (name, shape) -> null,
                        List.of(),
                        options.increment.deletes)
                : new Extraction(
                        options.unpack.members,
                        false,
                        options.increment.since,
                        since::floorOf,
                        options.increment.deletes ? options.commit.key : List.of(),
                        true);
    }

    /** Refuses the origins that cannot be followed. */
    void refuseUnfit(InputListing listing) {
        boolean deletes = job.options().increment.deletes;
        if (listing.followsDate() && (deletes || since != null)) {
            throw DecantException.usage(
                    job.place(),
                    "--since and --deletes do not go with a source that uses ${date}",
                    "remove one of them");
        }
        if (since == null) {
            return;
        }
        for (Origin origin : listing.origins()) {
            if (origin.table() == null && (deletes || !listing.uses(Variables.SINCE) || origin.localFile() != null)) {
                throw DecantException.usage(
                        Place.of(origin.name()),
                        deletes
                                ? "only a database can be asked for its keys, which --deletes needs beside --since"
                                : "--since needs a database, or ${since} in a request",
                        deletes
                                ? "remove one of them, or use --delete-when"
                                : "write it as in --params 'updated_since=${since}'; files that are loaded are skipped anyway");
            }
        }
        boolean hasMoved = continues
                && job.options().source.each.isEmpty()
                && listing.origins().stream().noneMatch(since::knows);
        if (hasMoved && !job.rules().upserts()) {
            throw DecantException.usage(
                    job.place(),
                    "its rows were read from another address or query, or by another column, so this run would add them again",
                    "keep the earlier options, load into another table, or add --rebuild");
        }
    }

    /** Leaves out the rows that are loaded already, and counts the inputs' rows anew. */
    Rows advance(Rows rows, List<StagedInput> inputs, InputListing listing, SqlSession session, Path folder)
            throws IOException {
        if (since == null) {
            return rows;
        }
        Map<String, Origin> origins = new HashMap<>();
        listing.origins().forEach(origin -> origins.put(origin.name(), origin));
        Map<Origin, Long> sizes = new LinkedHashMap<>();
        Map<Origin, Staged.Counts> counts = new HashMap<>();
        List<Origin> order = new ArrayList<>();
        for (StagedInput input : inputs) {
            Origin origin = requireNonNull(origins.get(input.digest().place().input()));
            if (counts.put(origin, input.counts()) != null) {
                throw DecantException.usage(
                        Place.of(origin.name()),
                        "--since cannot follow an archive of several members",
                        "choose one with --members");
            }
            sizes.put(origin, input.counts().rows());
            order.add(origin);
        }
        Rows news = since.advance(
                rows,
                sizes,
                origin -> {
                    // JSON leaves a key out to say null.
                    Staged.Counts own = requireNonNull(counts.get(origin));
                    return column -> own.header().isEmpty() || own.has(column);
                },
                session::duck,
                folder);
        for (int index = 0; index < inputs.size(); index++) {
            StagedInput input = inputs.get(index);
            Staged.Counts read = input.counts();
            long size = requireNonNull(sizes.get(order.get(index)));
            inputs.set(
                    index,
                    new StagedInput(
                            input.read(),
                            input.digest(),
                            new Staged.Counts(size, read.rejected(), read.fields(), read.header())));
        }
        return news;
    }

    /** The settings with the cursors, which are committed with the rows. */
    Settings addTo(Settings settings) {
        Map<String, String> all = new TreeMap<>(settings.hashes());
        all.putAll(since == null ? Map.of() : since.cursors());
        return new Settings(all);
    }

    /** One record for each origin, so that the ledger does not grow with every run. */
    static List<LoadedInput> folded(List<LoadedInput> records) {
        List<LoadedInput> folded = new ArrayList<>();
        Map<String, Integer> positions = new HashMap<>();
        for (LoadedInput last : records) {
            Integer position = last.wasStream() ? positions.putIfAbsent(last.name(), folded.size()) : null;
            if (position == null) {
                folded.add(last);
                continue;
            }
            LoadedInput earlier = folded.get(position);
            folded.set(
                    position,
                    with(last, earlier.rows() + last.rows(), earlier.rejected() + last.rejected(), last.loadedAt()));
        }
        return folded;
    }

    /** The records after an increment that has only deleted rows, whose time the history needs. */
    static List<LoadedInput> readAt(List<LoadedInput> records, Instant time) {
        return records.stream()
                .map(input -> input.wasStream()
                        ? with(input, input.rows(), input.rejected(), time.truncatedTo(ChronoUnit.MILLIS))
                        : input)
                .toList();
    }

    private static LoadedInput with(LoadedInput input, long rows, long rejected, Instant loadedAt) {
        return new LoadedInput(
                input.place(),
                input.values(),
                input.hash(),
                input.bytes(),
                input.reading(),
                rows,
                rejected,
                input.run(),
                loadedAt,
                input.standing(),
                input.details());
    }
}
