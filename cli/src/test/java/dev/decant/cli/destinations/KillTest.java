package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.destination.TableName;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.TableVersion;
import dev.decant.warehouse.Warehouse;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills commands at random moments. {@code scripts/kill-test} runs many more than the few of every build. */
class KillTest {
    private static final int KILLS = Integer.parseInt(System.getenv().getOrDefault("DECANT_KILLS", "5"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("DECANT_KILL_SEED", "1"));
    private static final int ROWS = 3000;

    /** A command on versions, and the paths that change as it passes its steps. */
    @SuppressWarnings("ImmutableEnumChecker") // No test changes them.
    private enum Action {
        EXPIRE("load t t.csv --mode replace --partition n --max-rejects 1", ".decant/parts/t", "warehouse"),
        UNDO("undo t", ".decant/work", "warehouse"),
        RENAME("rename t u", ".decant/parts", ".decant/parts/u__rejects", "warehouse", "warehouse/u"),
        DELETE_VERSIONS("clean --versions", ".decant/parts/t"),
        UPGRADE("run stock");

        final String[] command;
        final List<String> steps;

        Action(String command, String... steps) {
            this.command = command.split(" ", -1);
            this.steps = Stream.concat(Stream.of(".decant/catalog.db-journal", ".decant/catalog.db"), Stream.of(steps))
                    .toList();
        }
    }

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
                    List<String> steps =
                            List.of(".decant/work/t", ".decant/parts/t", ".decant/catalog.db", "warehouse/t");
                    int step = random.nextInt(steps.size());
                    boolean died = runAndKill(
                            decant,
                            command,
                            folder.resolve(steps.get(step)),
                            random.nextLong(step == 0 ? 600_000_000 : 15_000_000));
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

    @Test
    void aKilledExpiryUndoRenameOrUpgradeIsWholeOrAbsent(@TempDir Path temporary)
            throws IOException, InterruptedException, URISyntaxException {
        Random random = new Random(SEED);
        Map<String, Integer> endings = new TreeMap<>();
        for (int round = 0; round < KILLS; round++) {
            Action action = Action.values()[round % Action.values().length];
            Path folder = temporary.resolve("round-" + round);
            Decant decant = prepare(action, folder, random);
            List<String> before = everyVersion(folder);
            Path spared = temporary.resolve("spared-" + round);
            WarehouseFiles.copy(folder, spared);
            Decant.in(spared).output(action.command);
            List<String> after = everyVersion(spared);
            String story = "seed " + SEED + ", round " + round + ", " + action;
            assertThat(after).as(story).isNotEqualTo(before);

            Path step = folder.resolve(action.steps.get(random.nextInt(action.steps.size())));
            boolean died = runAndKill(decant, action.command, step, random.nextLong(1L << (16 + random.nextInt(9))));

            List<String> found = everyVersion(folder);
            assertThat(found).as(story).isIn(before, after);
            endings.merge(
                    action + (!died ? " ended first" : found.equals(before) ? " absent" : " whole"), 1, Integer::sum);
            decant.output(found.equals(before) ? action.command : new String[] {"clean"});
            assertThat(everyVersion(folder)).as(story).isEqualTo(after);
            WarehouseFiles.assertTidy(folder);
        }
        System.out.println("seed " + SEED + ": " + endings);
    }

    /** A table with as many versions as it keeps, or a project of an older format; either has a changed input. */
    private static Decant prepare(Action action, Path folder, Random random) throws IOException, URISyntaxException {
        Decant decant = Decant.in(folder);
        if (action == Action.UPGRADE) {
            WarehouseFiles.copyProject("format-" + (1 + random.nextInt(2)), folder);
            decant.write("stock.json", "{\"sku\": \"008\", \"count\": 0}");
            return decant;
        }
        for (int version = 1; version <= 4; version++) {
            decant.write("t.csv", "n,version\n1,V\n2,V\n3,V\n4,V\nbad,row,V\n".replace("V", Integer.toString(version)));
            if (version < 4) {
                decant.output(Action.EXPIRE.command);
            }
        }
        return decant;
    }

    /** The record of each table, and the rows and rejects of each of its versions. */
    private static List<String> everyVersion(Path folder) throws IOException {
        List<String> found = new ArrayList<>();
        for (TableHistory history : Warehouse.at(folder).history()) {
            TableName table = history.table().name();
            history.inputs().forEach(input -> found.add(table + " has loaded " + input.content()));
            String all = "FROM " + table + " POSITIONAL JOIN " + table.rejects();
            for (TableVersion version : history.versions()) {
                String moment = table + "=" + version.number();
                found.add(moment + "\n" + Decant.in(folder).output("sql", all, "--as-of", moment));
            }
        }
        return found;
    }

    /** A commit takes a few milliseconds of a second, so a kill waits for one of its steps to change a path. */
    private static boolean runAndKill(Decant decant, String[] command, Path step, long delayNanos)
            throws IOException, InterruptedException {
        File sign = step.toFile();
        long unchanged = sign.lastModified();
        Process process = decant.process(List.of(), command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (process.isAlive() && sign.lastModified() == unchanged) {
            LockSupport.parkNanos(200_000);
        }
        LockSupport.parkNanos(delayNanos);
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
