package dev.decant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random histories of a folder leave the table that {@link TableModel} predicts. */
class LoadModelTest {
    private static final int SEEDS = Integer.parseInt(System.getenv().getOrDefault("DECANT_SEEDS", "2"));
    private static final int STEPS = 12;

    @ParameterizedTest
    @EnumSource(Mode.class)
    void theTableIsAsPredicted(Mode mode, @TempDir Path temporary) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Path folder = temporary.resolve("seed-" + seed);
            Decant decant = Decant.in(folder);
            Random random = new Random(seed * 7919L + mode.toString().hashCode());
            TableModel model = new TableModel(folder, mode, random, 4);
            String[] command = model.command(seed % 2 == 1);
            for (int step = 0; step < STEPS; step++) {
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    model.changeAnything();
                }
                if (model.load()) {
                    decant.run(command).succeeded();
                } else {
                    decant.run(command).failed(1, "has changed");
                    model.restoreChanged();
                }
                assertThat(decant.rows(model.query("t")))
                        .as("seed %d, step %d", seed, step)
                        .containsExactlyInAnyOrderElementsOf(model.rows());
            }
            WarehouseFiles.assertTidy(folder);
        }
    }
}
