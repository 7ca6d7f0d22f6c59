package dev.decant.bench.scenarios;

import dev.decant.bench.data.WebLogs;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** The Unix chain runs in the C locale, where {@code sort} is at its fastest. */
final class TopAddresses implements Scenario {
    private static final String QUERY =
            "SELECT count(*) AS hits, c_ip FROM input GROUP BY c_ip ORDER BY 1 DESC LIMIT 5";

    private static final String CHAIN = """
            export LC_ALL=C
            echo hits,c_ip
            zcat "$LOGS"/*.log.gz | cut -d' ' -f3 | sort | uniq -c | sort -nr | awk 'NR <= 5 { print $1 "," $2 }'
            """;

    @Override
    public String name() {
        return "top-addresses";
    }

    @Override
    public String summary() {
        return "the five busiest addresses in gzipped W3C logs";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path logs = WebLogs.gzipped(bench.inputs(), bench.size());
        bench.compare(
                decant("decant sql", logs),
                Contender.of("zcat | cut | sort | uniq -c | sort", CHAIN).with("LOGS", logs));
        if (bench.includesTenfold()) {
            bench.once(decant("decant sql, ten times the size", WebLogs.gzipped(bench.inputs(), 10 * bench.size())));
        }
    }

    private static Contender decant(String label, Path logs) {
        return Contender.of(label, "decant sql \"$QUERY\" \"$LOGS\"/*.log.gz")
                .with("QUERY", QUERY)
                .with("LOGS", logs);
    }
}
