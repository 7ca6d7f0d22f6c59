package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random loads, merges, deletes, undos and renames, against plain lists. {@code scripts/model-test} runs many more. */
class VersionsPropertyTest {
    private static final int STEPS = 20;
    private static final int HISTORIES =
            Math.max(1, Integer.parseInt(System.getenv().getOrDefault("DECANT_LOADS", "240")) / 240);
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("DECANT_LOAD_SEED", "1"));

    /** A version as it must read. Its rows are by their ids, and it has a reject for each of those inputs. */
    private record Version(int number, Map<Integer, String> rows, List<String> rejects, int undoesTo) {}

    @Test
    void eachKeptVersionReadsAsItDid(@TempDir Path temporary) throws IOException {
        for (long seed = SEED; seed < SEED + HISTORIES; seed++) {
            History history = new History(temporary.resolve("history-" + seed), seed);
            for (int step = 0; step < STEPS; step++) {
                history.step(step);
                history.check();
            }
        }
    }

    /** Only if an undo restores the whole record do the loads after it follow the rules. */
    @Test
    void loadsAfterAnUndoGoOnAsIfTheUndoneOneHadNotBeen(@TempDir Path temporary) throws IOException {
        for (long seed = SEED; seed < SEED + Math.max(HISTORIES, Mode.values().length); seed++) {
            DestinationContract place = new WarehouseContractTest();
            place.folder = Files.createDirectory(temporary.resolve("history-" + seed));
            new RandomHistory(place, Mode.values()[(int) (seed % Mode.values().length)], seed, true).run(8);
        }
    }

    private static final class History {
        private final Path folder;
        private final Decant decant;
        private final Random random;
        private final List<String> log = new ArrayList<>();
        private final List<Version> kept = new ArrayList<>();
        private String table = "t";
        private int keep = 3;

        History(Path folder, long seed) {
            this.folder = folder;
            decant = Decant.in(folder);
            random = new Random(seed);
            log.add("seed " + seed);
        }

        void step(int step) {
            int choice = kept.isEmpty() ? 0 : random.nextInt(14);
            if (choice < 8) {
                load("in/" + step + ".csv", choice == 0);
            } else if (choice < 11) {
                undo(newest().undoesTo(), "undo", table);
            } else if (choice == 11) {
                int number = 1 + random.nextInt(newest().number());
                undo(number, "undo", table, "--to-version", Integer.toString(number));
            } else if (choice == 12) {
                run("rename", table, "s.t" + step).succeeded();
                table = "s.t" + step;
            } else {
                run("clean", "--versions").succeeded();
                kept.subList(0, kept.size() - 1).clear();
            }
        }

        private void load(String file, boolean startsAnew) {
            Map<Integer, String> rows = new TreeMap<>(startsAnew ? Map.of() : newest().rows());
            List<String> rejects = new ArrayList<>(startsAnew ? List.of() : newest().rejects());
            StringBuilder text = new StringBuilder("id,day,v\n");
            int[] ids =
                    random.ints(0, 12).distinct().limit(1 + random.nextInt(6)).toArray();
            for (int id : ids) {
                boolean deletes = id != ids[0] && random.nextInt(3) == 0;
                String row = id + ",d" + random.nextInt(3) + "," + (deletes ? "gone" : "v" + random.nextInt(3));
                text.append(row).append('\n');
                rows.compute(id, (key, old) -> deletes ? null : row);
            }
            if (random.nextInt(4) == 0) {
                text.append(",d0,no key\n");
                rejects.add(file);
            }
            decant.write(file, text.toString());
            List<String> command =
                    new ArrayList<>(List.of("load", table, file, "--mode=merge", "--key=id", "--header"));
            command.addAll(List.of("--delete-when=v = 'gone'", "--max-rejects=1", "--duplicates=load"));
            if (startsAnew) {
                command.add("--rebuild");
            }
            if (random.nextInt(4) > 0) {
                command.add("--partition=day");
            }
            if (random.nextInt(6) == 0) {
                keep = 1 + random.nextInt(5);
                command.add("--keep-versions=" + keep);
            }
            run(command.toArray(String[]::new)).succeeded();
            int last = kept.isEmpty() ? 0 : newest().number();
            kept.add(new Version(last + 1, rows, rejects, last));
            kept.subList(0, Math.max(0, kept.size() - keep)).clear();
        }

        private void undo(int number, String... command) {
            Version target = kept.stream()
                    .filter(version -> version.number() == number)
                    .findFirst()
                    .orElse(newest());
            if (target.number() == newest().number()) {
                run(command).failed(2, "version");
            } else {
                run(command).succeeded();
                kept.add(new Version(newest().number() + 1, target.rows(), target.rejects(), target.undoesTo()));
            }
        }

        void check() throws IOException {
            String story = String.join("\n", log);
            assertThat(lines("status", table, "--show", "versions").map(line -> Integer.valueOf(line.split(",", 2)[0])))
                    .as(story)
                    .containsExactlyElementsOf(
                            kept.stream().map(Version::number).toList());
            String all = "SELECT concat_ws('|', id, day, v) FROM %s UNION ALL SELECT input FROM %<s__rejects"
                    .formatted(table);
            for (Version version : kept) {
                assertThat(lines("sql", all, "--as-of", table + "=" + version.number()))
                        .as("version %d after %s", version.number(), story)
                        .map(line -> line.replace('|', ','))
                        .containsExactlyInAnyOrderElementsOf(
                                Stream.concat(version.rows().values().stream(), version.rejects().stream())
                                        .toList());
            }
            String published = "FROM read_parquet('%s/warehouse/%s/**/*.parquet', hive_partitioning = false)";
            assertThat(decant.rows(published.formatted(folder, table)))
                    .as(story)
                    .containsExactlyInAnyOrderElementsOf(newest().rows().values());
            Version other = kept.get(random.nextInt(kept.size()));
            assertThat(lines("diff", table, Integer.toString(other.number()), "--key", "id"))
                    .as(story)
                    .containsExactlyElementsOf(differences(other.rows(), newest().rows()));
            WarehouseFiles.assertTidy(folder);
        }

        private static List<String> differences(Map<Integer, String> before, Map<Integer, String> after) {
            List<String> lines = new ArrayList<>();
            for (int id = 0; id < 12; id++) {
                String old = before.get(id);
                String now = after.get(id);
                if (old != null && !old.equals(now)) {
                    lines.add((now == null ? "removed," : "before,") + old);
                }
                if (now != null && !now.equals(old)) {
                    lines.add((old == null ? "added," : "after,") + now);
                }
            }
            return lines;
        }

        private Version newest() {
            return kept.get(kept.size() - 1);
        }

        private Decant.Result run(String... command) {
            log.add(String.join(" ", command));
            return decant.run(command);
        }

        private Stream<String> lines(String... command) {
            return decant.output(command).lines().skip(1);
        }
    }
}
