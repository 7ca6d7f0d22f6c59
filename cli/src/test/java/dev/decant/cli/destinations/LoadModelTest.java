package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random histories in the warehouse and in PostgreSQL. {@code scripts/model-test} runs many more than every build does. */
class LoadModelTest {
    private static final int LOADS_PER_HISTORY = 12;
    private static final int LOADS = Integer.parseInt(System.getenv().getOrDefault("DECANT_LOADS", "240"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("DECANT_LOAD_SEED", "1"));

    @ParameterizedTest
    @EnumSource(Mode.class)
    void aTableIsAsPredictedOrTheRunStopsAndChangesNothing(Mode mode, @TempDir Path temporary) throws IOException {
        int histories = Math.max(1, LOADS / LOADS_PER_HISTORY / Mode.values().length);
        int done = 0;
        List<String> failures = new ArrayList<>();
        for (long seed = SEED; seed < SEED + histories; seed++) {
            DestinationContract place = seed % 4 == 0 ? new PostgresTest() : new WarehouseContractTest();
            place.folder = Files.createDirectory(temporary.resolve("history-" + seed));
            try {
                done += new RandomHistory(place, mode, seed, false).run(LOADS_PER_HISTORY);
            } catch (AssertionError failure) {
                failures.add(failure.getMessage());
                System.out.println(failure.getMessage());
            }
        }
        System.out.println(mode + ": " + done + " of " + histories * LOADS_PER_HISTORY + " loads went through");
        assertThat(failures).isEmpty();
        assertThat(done).as("loads that went through").isGreaterThan(histories * LOADS_PER_HISTORY / 3);
    }
}
