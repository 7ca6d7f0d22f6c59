package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sources that follow the date lose nothing between runs. Days count back from today, in case midnight passes. */
class LoadCatchUpTest extends CommandTest {
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

    @Test
    void theNightsThatWereMissedAreFetchedAndTheLoadedOnesMayBeGone() throws IOException {
        Path first = write("input-%s.csv", 4, "4");
        decant.load("t", "input-${date}.csv", "--date", day(4)).succeeded();
        Files.delete(first);
        List.of(3, 2, 1, 0, -1).forEach(daysAgo -> write("input-%s.csv", daysAgo, daysAgo.toString()));
        assertThat(decant.load("t", "input-${date}.csv").succeeded().err()).isEmpty();
        assertThat(decant.rows("FROM t WHERE n >= 0")).containsExactly("4", "3", "2", "1", "0");
    }

    @Test
    void aFileThatCameLateOnTheLastDayIsLoaded() {
        write("%s/a.csv", 2, "1");
        decant.load("t", "${date}/*.csv", "--date", day(2)).succeeded();
        write("%s/b.csv", 2, "2");
        write("%s/a.csv", 1, "3");
        decant.load("t", "${date}/*.csv", "--missing", "skip").succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void syncTakesTheRestOfYesterdaysLog() {
        write("%s.csv", 1, "1");
        decant.load("t", "${date}.csv", "--mode", "sync", "--date", day(1)).succeeded();
        write("%s.csv", 1, "1\n2");
        write("%s.csv", 0, "3");
        decant.load("t", "${date}.csv", "--mode", "sync", "--missing", "trailing")
                .succeeded();
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void oneSourceThatRunsDaysBehindAnotherIsWaitedFor() {
        List.of(3, 2, 1).forEach(daysAgo -> write("north-%s.csv", daysAgo, "1" + daysAgo));
        write("south-%s.csv", 3, "23");
        String load = "load t north-${date}.csv south-${date}.csv --missing trailing";
        decant.output((load + " --date " + day(3) + ".." + day(1)).split(" ", -1));
        decant.output(load.split(" ", -1));
        List.of(2, 1).forEach(daysAgo -> write("south-%s.csv", daysAgo, "2" + daysAgo));
        decant.output(load.split(" ", -1));
        assertThat(decant.rows("FROM t ORDER BY n")).containsExactly("11", "12", "13", "21", "22", "23");
    }

    @Test
    void aDayThatWasSkippedIsLoadedWhenItComes() {
        List.of(9, 5, 2).forEach(daysAgo -> write("%s.csv", daysAgo, daysAgo.toString()));
        decant.load("t", "${date}.csv", "--date", day(9)).succeeded();
        decant.load("t", "${date}.csv", "--missing", "skip", "--date", day(5) + ".." + day(2))
                .succeeded();
        List.of(7, 4).forEach(daysAgo -> write("%s.csv", daysAgo, daysAgo.toString()));

        assertThat(decant.load("t", "${date}.csv", "--missing", "skip")
                        .succeeded()
                        .err())
                .doesNotContain(day(3));
        write("%s.csv", 3, "3");
        decant.load("t", "${date}.csv", "--missing", "skip").succeeded();

        assertThat(decant.rows("FROM t ORDER BY n"))
                .as("nobody asked for day 7")
                .containsExactly("2", "3", "4", "5", "9");
    }

    @Test
    void replaceTakesOnlyTheLatestDay() {
        List.of(3, 2, 1, 0, -1).forEach(daysAgo -> write("%s.csv", daysAgo, daysAgo.toString()));
        decant.load("t", "${date}.csv", "--mode", "replace", "--date", day(3)).succeeded();
        decant.load("t", "${date}.csv", "--mode", "replace").succeeded();
        assertThat(decant.rows("SELECT n <= 0 FROM t")).containsExactly("true");
    }

    private Path write(String pattern, int daysAgo, String values) {
        return decant.write(pattern.replace("%s", day(daysAgo)), "n\n" + values + "\n");
    }

    private String day(int daysAgo) {
        return today.minusDays(daysAgo).toString();
    }
}
