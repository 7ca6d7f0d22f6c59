package dev.decant.bench.scenarios;

import dev.decant.bench.data.Events;
import dev.decant.bench.data.Posts;
import dev.decant.bench.data.Trips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Measurement;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Everyday programs against jq itself. jq is slow, so it runs each just once, and that run also gives the
 * bytes that Decant must print. Decant's time is the median of three.
 */
final class JqPrograms implements Scenario {
    private static final int DECANT_RUNS = 3;

    /** Each line is a name, flags and a program. */
    private static final String ON_TRIPS = """
            select | -c | select(.travel_time > 900 and .user_type == 1)
            reshape | -c | {id: ._id."$oid", minutes: (.travel_time / 60), points: (.track.features | length)}
            del | -c | del(.track, .user_day_code)
            update | -c | (.track.features[]?.properties.speed) |= . * 3.6
            sorted pretty | -S | .
            """;

    private static final String ON_EVENTS = """
            tsv | -r | [.time, .service, .status, .millis, .user] | @tsv
            with_entries | -c | with_entries(select(.value != null))
            regex | -c | select(.message | test("time ?out|again"; "i")) | {time, service}
            reduce inputs | -nc | reduce inputs as $event ({}; .[$event.service] += $event.bytes)
            group_by | -sc | group_by(.service) | map({service: .[0].service, count: length, bytes: (map(.bytes) | add)})
            """;

    private static final String ON_POSTS = """
            paths | -c | [paths(type == "number")] | length
            walk | -c | walk(if type == "object" then del(.verified) else . end)
            words | -c | {id, words: (.body | split(" ") | length), tags: (.tags | join(","))}
            gsub | -r | .title | gsub("[aeiou]"; "_")
            to_entries | -r | .id as $id | .votes | to_entries[] | [$id, .key, .value] | @csv
            """;

    @Override
    public String name() {
        return "jq-programs";
    }

    @Override
    public String summary() {
        return "varied jq programs on three shapes of input, against jq";
    }

    @Override
    public void run(Bench bench) throws IOException {
        List<Double> ratios = new ArrayList<>();
        bench.say("%-24s %9s %9s %9s %8s", "", "decant", "peak", "jq", "ratio");
        measure("trips", Trips.plain(bench.inputs(), bench.size()), ON_TRIPS, bench, ratios);
        measure("events", Events.ndjson(bench.inputs(), bench.size()), ON_EVENTS, bench, ratios);
        measure("posts", Posts.ndjson(bench.inputs(), bench.size()), ON_POSTS, bench, ratios);
        Path folder = bench.newFolder();
        bench.run(Contender.of("version", "jq --version"), folder);
        bench.say(
                "the outputs agree; against %s the geometric mean is %.1fx and the lowest %.1fx",
                Files.readString(folder.resolve("stdout")).strip(),
                Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
                Collections.min(ratios));
    }

    private static void measure(String shape, Path input, String programs, Bench bench, List<Double> ratios)
            throws IOException {
        Path folder = bench.newFolder();
        for (String line : programs.lines().toList()) {
            String[] parts = line.split(" \\| ", 3);
            Contender jq = contender("jq", parts[1], parts[2], input);
            Contender decant = contender("decant jq", parts[1], parts[2], input);
            double jqSeconds = bench.run(jq, folder).seconds();
            String expected = takeFingerprint(jq, folder);
            List<Measurement> runs = new ArrayList<>();
            while (runs.size() < DECANT_RUNS) {
                runs.add(bench.run(decant, folder));
                if (!takeFingerprint(decant, folder).equals(expected)) {
                    throw new IOException("the outputs differ for " + parts[2]);
                }
            }
            Measurement cost = Measurement.summarize(runs);
            ratios.add(jqSeconds / cost.seconds());
            bench.say(
                    "%-24s %7.2f s %6d MB %7.2f s %7.1fx",
                    shape + ": " + parts[0],
                    cost.seconds(),
                    cost.peakBytes() / 1_000_000,
                    jqSeconds,
                    jqSeconds / cost.seconds());
        }
    }

    private static Contender contender(String command, String flags, String program, Path input) {
        return Contender.of(command, command + " " + flags + " \"$PROGRAM\" \"$INPUT\"")
                .with("PROGRAM", program)
                .with("INPUT", input);
    }

    /** Deletes the output too, or the next run would be timed truncating it. */
    private static String takeFingerprint(Contender contender, Path folder) throws IOException {
        String fingerprint = contender.output().fingerprint(folder);
        Files.delete(folder.resolve("stdout"));
        return fingerprint;
    }
}
