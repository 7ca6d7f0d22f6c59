package dev.decant.options;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When {@code decant serve} loads a table. */
public final class TriggerOptions {
    @Option(
            names = "--schedule",
            paramLabel = "CRON",
            description = "In decant.yaml: when decant serve loads the table, such as '30 2 * * *' or @hourly.")
    public @Nullable String schedule;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of the schedule and of the run's date, such as Europe/Madrid. Default: UTC.")
    public @Nullable String timezone;

    @Option(names = "--watch", description = "In decant.yaml: have decant serve load files as they arrive.")
    public boolean watch;

    @Option(
            names = "--watch-every",
            paramLabel = "SECONDS",
            description = "How often watched files are listed. Default: 1 for a folder, 10 for SFTP or a bucket.")
    public @Nullable Double watchEvery;

    @Option(
            names = "--watch-quiet",
            paramLabel = "SECONDS",
            description = "How long a watched file must stay unchanged before it is loaded. Default: 10.")
    public double watchQuiet = 10;

    /** Whether the table is loaded without being asked for. */
    public boolean isAutomatic() {
        return schedule != null || watch;
    }

    public ZoneId zone() {
        if (timezone == null) {
            return ZoneId.of("UTC");
        }
        try {
            return ZoneId.of(timezone);
        } catch (DateTimeException e) {
            throw DecantException.usage(
                    "'" + timezone + "' is not a time zone",
                    Spelling.closest(timezone, ZoneId.getAvailableZoneIds())
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("write a name such as Europe/Madrid or America/New_York"));
        }
    }
}
