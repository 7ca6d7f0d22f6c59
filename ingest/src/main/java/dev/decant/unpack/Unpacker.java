package dev.decant.unpack;

import dev.decant.error.Place;
import dev.decant.flow.InputSet;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import dev.decant.source.Content;
import dev.decant.source.Glob;
import dev.decant.source.NotData;
import dev.decant.source.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns origins into inputs: each origin itself, or the members of the archive that it is. For one thread. */
public final class Unpacker {
    private final UnpackOptions options;
    private final Reporter reporter;
    private final List<Glob> members = new ArrayList<>();
    private final Set<String> reportedOrigins = new HashSet<>();

    public Unpacker(UnpackOptions options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
        for (String glob : options.members) {
            members.add(new Glob(glob));
        }
    }

    /** The inputs of all these origins. Unlike separate calls of {@link #unpack}, it announces their size up front. */
    public InputSet inputs(List<Origin> origins) {
        return visitor -> {
            long[] announced = new long[origins.size()];
            for (int index = 0; index < announced.length; index++) {
                Path file = origins.get(index).localFile();
                announced[index] = file == null ? 0 : file.toFile().length();
                reporter.expectBytes(announced[index]);
            }
            for (int index = 0; index < announced.length; index++) {
                unpack(origins.get(index), announced[index], visitor);
            }
        };
    }

    /** Fetches the origin and visits its inputs in order; one that is skipped as missing has none. */
    public void unpack(Origin origin, InputSet.Visitor visitor) throws IOException {
        unpack(origin, 0, visitor);
    }

    private void unpack(Origin origin, long announcedSize, InputSet.Visitor visitor) throws IOException {
        Content content = origin.fetch().orElse(null);
        if (content == null) {
            return;
        }
        reporter.expectBytes(Math.max(0, content.size() - announcedSize));
        Meter meter = new Meter(Place.of(origin.name()), content.size(), options, reporter);
        ContainerWalk descent = new ContainerWalk(content, members, meter, visitor);
        List<String> skipped = new ArrayList<>(descent.through(origin));
        skipped.removeIf(NotData::isLitter);
        meter.finish();
        if (!reportedOrigins.add(origin.name())) {
            return;
        }
        List<String> nearMisses = descent.nearMisses();
        if (!nearMisses.isEmpty()) {
            reporter.warn(
                    Place.of(origin.name()),
                    "--members only just misses " + NotData.list(nearMisses),
                    "to read those too, add a --members for their case or ending");
        }
        if (!skipped.isEmpty()) {
            reporter.warn(
                    Place.of(origin.name()),
                    "skipped as not data: " + NotData.list(skipped),
                    "--members chooses what to read");
        }
    }

    /** Whether an origin is its own one input, neither compressed nor an archive. */
    public static boolean isPlain(Origin origin, Content content) throws IOException {
        try (Payload payload = Payload.of(origin, content, content.open())) {
            return Signature.of(payload) == Signature.DATA;
        }
    }
}
