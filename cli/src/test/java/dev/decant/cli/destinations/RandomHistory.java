package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.destinations.TableModel.Options;
import dev.decant.cli.destinations.TableModel.Verdict;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Changes files and options at random, loads after each change, and holds the table against the {@link TableModel}.
 *
 * @param undoes whether some loads are taken back
 */
record RandomHistory(DestinationContract destination, Mode mode, long seed, boolean undoes) {
    /** Gives how many of the loads went through. */
    int run(int loads) throws IOException {
        Random random = new Random(seed * 7919 + mode.ordinal());
        InputFolder inputs = new InputFolder(destination.folder, random, 3);
        List<String> answers = mode == Mode.MERGE ? List.of("", "load") : List.of("", "load", "skip");
        String duplicates = answers.get(random.nextInt(answers.size()));
        boolean latest = mode == Mode.MERGE && random.nextInt(3) == 0;
        boolean backfills = mode == Mode.MERGE && random.nextBoolean();
        TableModel table = new TableModel();
        Map<String, InputFolder.File> loadedFiles = Map.of();

        int program = 0;
        int done = 0;
        boolean hasHadRows = false;
        for (int step = 0; step < loads; step++) {
            for (int changes = step == 0 ? 2 : 1 + random.nextInt(2); changes > 0; changes--) {
                inputs.changeAnything();
            }
            // A table may go back and forth between the modes that neither tag nor match its rows.
            boolean switches =
                    (mode == Mode.ONCE || mode == Mode.APPEND) && random.nextInt(6) == 0 && destination.editsRows();
            Mode now = switches ? List.of(Mode.ONCE, Mode.APPEND, Mode.REPLACE).get(random.nextInt(3)) : mode;
            int nextProgram = random.nextInt(8) == 0 ? program + 1 : program;
            Options options = new Options(
                    now,
                    duplicates,
                    latest,
                    mode != Mode.MERGE ? 0 : backfills ? 1 + random.nextInt(3) : 1,
                    nextProgram != program && done > 0,
                    mode != Mode.MERGE && random.nextInt(20) == 0);
            List<String> arguments = new ArrayList<>(options.flags());
            if (nextProgram > 0) {
                arguments.add("--jq=select(" + nextProgram + " > 0)");
            }
            if (destination.to().equals("warehouse") && random.nextInt(4) == 0) {
                arguments.add("--partition=day(at)");
            }
            TableModel next = table.load(inputs.files(), options);
            long version = version();
            Decant.Result result = destination.run("t", arguments.toArray(String[]::new));
            inputs.log()
                    .add("load " + arguments + " " + inputs.files() + " -> "
                            + result.err().strip());
            String story = mode + ", seed " + seed + ":\n" + String.join("\n", inputs.log());

            if (version > 0 && version() > version && random.nextInt(3) == 0) {
                Decant.in(destination.folder).output("undo", "t");
                inputs.log().add("undo");
            } else if (undoes && result.err().contains("repeat the load that was undone")) {
                assertThat(2 * next.rows().size())
                        .as(story)
                        .isLessThan(table.rows().size());
            } else if (result.exitCode() == 0) {
                assertThat(next.verdict()).as(story).isNotEqualTo(Verdict.STOPS);
                table = next;
                loadedFiles = inputs.files();
                program = nextProgram;

                done++;
            } else {
                assertThat(next.verdict()).as(story).isNotEqualTo(Verdict.LOADS);
                assertThat(result.err()).as(story).contains("hint:").doesNotContain("failed unexpectedly");
                if (random.nextInt(4) > 0) {
                    inputs.restore(loadedFiles);
                }
            }
            // Until it has had a row, a table may have no columns to read.
            hasHadRows |= !table.rows().isEmpty();
            if (hasHadRows) {
                assertThat(destination.rows("t", TableModel.columns(table.namesInputs() ? Mode.SYNC : Mode.ONCE)))
                        .as(story)
                        .isEqualTo(table.rows());
            }
        }
        return done;
    }

    /** The number of the table's last commit; 0 if there is none, or nothing is to be undone. */
    private long version() throws IOException {
        if (!undoes) {
            return 0;
        }
        try (Snapshot snapshot = Warehouse.at(destination.folder).snapshot()) {
            return snapshot.table(TableName.parse("t"))
                    .map(StoredTable::version)
                    .orElse(0L);
        }
    }
}
