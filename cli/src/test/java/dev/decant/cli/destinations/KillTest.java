package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.options.CommitOptions.Mode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills loads at random moments. {@code scripts/kill-test} runs many more than the few of every build. */
class KillTest {
    private static final int KILLS = Integer.parseInt(System.getenv().getOrDefault("DECANT_KILLS", "5"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("DECANT_KILL_SEED", "1"));
    private static final int ROWS = 3000;

    @Test
    void aKilledLoadIsWholeOrAbsentAndTheNextRunFinishesIt(@TempDir Path temporary)
            throws IOException, InterruptedException {
        Random random = new Random(SEED);
        Map<String, Integer> endings = new TreeMap<>();
        for (int kill = 0, round = 0; kill < KILLS; round++) {
            Path folder = temporary.resolve("round-" + round);
            Decant decant = Decant.in(folder);
            Mode mode = Mode.values()[round % Mode.values().length];
            InputFolder inputs = new InputFolder(folder, random, ROWS);
            TableModel model = new TableModel();
            String[] command = ("load t "
                            + String.join(" ", TableModel.Options.of(mode).flags())
                            + (random.nextBoolean() ? " --partition day(at)" : ""))
                    .split(" ", -1);
            // Most rounds kill a table's later loads, and some its first.
            for (int load = 0, spared = random.nextInt(3); load <= spared; load++) {
                List<String> before = model.rows();
                inputs.addRows(mode == Mode.ONCE || mode == Mode.MERGE);
                model = model.load(inputs.files(), TableModel.Options.of(mode));
                if (load == spared) {
                    boolean died = runAndKill(decant.process(List.of(), command), folder, random);
                    kill += died ? 1 : 0;
                    List<String> after = rows(decant, mode);
                    assertThat(after.equals(before) || after.equals(model.rows()))
                            .as("seed %d, round %d: the table is as before the load or as after it", SEED, round)
                            .isTrue();
                    String moment = after.equals(before) ? "killed before the commit" : "killed after the commit";
                    endings.merge(died ? moment : "ended first", 1, Integer::sum);
                }
                decant.run(command).succeeded();
            }
            assertThat(rows(decant, mode)).as("seed %d, round %d", SEED, round).isEqualTo(model.rows());
            WarehouseFiles.assertTidy(folder);
        }
        System.out.println("seed " + SEED + ": " + endings);
    }

    /** A commit takes a few milliseconds of a second, so most kills wait for one of its steps, and follow it closely. */
    private static boolean runAndKill(ProcessBuilder command, Path folder, Random random)
            throws IOException, InterruptedException {
        List<String> steps = List.of(".decant/work/t", ".decant/parts/t", ".decant/catalog.db", "warehouse/t");
        int step = random.nextInt(steps.size());
        File sign = folder.resolve(steps.get(step)).toFile();
        long unchanged = sign.lastModified();
        Process process = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        while (process.isAlive() && sign.lastModified() == unchanged) {
            LockSupport.parkNanos(200_000);
        }
        LockSupport.parkNanos(random.nextLong(step == 0 ? 600_000_000 : 15_000_000));
        int exitCode = process.destroyForcibly().waitFor();
        assertThat(exitCode).isIn(0, 128 + 9);
        return exitCode != 0;
    }

    private static List<String> rows(Decant decant, Mode mode) {
        Decant.Result result = decant.run("sql", "SELECT " + String.join(", ", TableModel.columns(mode)) + " FROM t");
        if (result.exitCode() != 0) {
            result.failed(2, "there is no table t");
        }
        return result.lines().stream().skip(1).sorted().toList();
    }
}
