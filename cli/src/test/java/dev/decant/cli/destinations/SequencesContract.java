package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Everyday sequences of files and loads, which must give the right table or stop, wherever the table lives. */
abstract class SequencesContract extends DestinationHarness {
    private static final String MERGE = "--mode merge --key id";

    private long clock = 1_700_000_000;

    @Test
    void anInboxMayBringAnEarlierContentAgain() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        for (String day : List.of("mon,open", "tue,closed", "wed,open")) {
            Path file = write(day.substring(0, 3) + ".csv", "id,v\n1" + day.substring(3));
            loadFolder(MERGE).succeeded();
            Files.delete(file);
        }
        assertThat(rows("t", "v")).containsExactly("open");
    }

    @Test
    void theSameContentOnAnotherDayIsAQuestion() throws IOException {
        Path monday = write("mon.csv", "item,n\ntea,1");
        loadFolder("--tag input").succeeded();
        Files.delete(monday);
        write("tue.csv", "item,n\ntea,1");

        loadFolder("--tag input").failed(1, "in/tue.csv", "in/mon.csv", "--duplicates skip", "--duplicates load");
        loadFolder("--tag input --duplicates load").succeeded();
        loadFolder("--tag input").succeeded();
        assertThat(rows("t", "input")).containsExactly("in/mon.csv", "in/tue.csv");
    }

    @Test
    void aPackedCopyIsAQuestionThatIsAnsweredOnce() throws IOException {
        Path plain = write("a.csv", "n\n1");
        loadFolder("").succeeded();
        pack(plain, "a.csv.gz");

        loadFolder("").failed(1, "a.csv.gz", "--duplicates");
        loadFolder("--duplicates skip").succeeded();
        loadFolder("").succeeded();
        Files.delete(plain);
        loadFolder("--jq .").succeeded();
        assertThat(rows("t", "n")).containsExactly("1");
    }

    @Test
    void aFileThatGrewAndWasRenamedIsAQuestion() throws IOException {
        Path current = write("cur.csv", "n\n1");
        loadFolder("").succeeded();
        Files.delete(current);
        write("jan.csv", "n\n1\n2");

        loadFolder("").failed(1, "jan.csv", "begins with all of in/cur.csv", "--duplicates");
        loadFolder("--duplicates skip").succeeded();
        assertThat(rows("t", "n")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void aLogGivesEachRecordOnceAsItGrowsAndRotates(Mode mode) throws IOException {
        assumeTrue(honours(mode));
        String options = (mode == Mode.MERGE ? MERGE : "--mode " + mode) + " --max-rejects 5"
                + (editsRows() ? "" : " --layout t/${name}-${run}-${path}.parquet");
        write("app.log", "{\"id\":1}\n{bad");
        loadFolder(options).succeeded();
        write("app.log", "{\"id\":1}\n{bad\n{\"id\":2}");
        loadFolder(options).succeeded();
        Files.delete(pack(write("app.log", "{\"id\":1}\n{bad\n{\"id\":2}\n{\"id\":3}"), "app.log.1.gz"));
        write("app.log", "{\"id\":4}");
        loadFolder(options).succeeded();

        assertThat(rows("t", "id")).containsExactly("1", "2", "3", "4");
        assertThat(rows("t__rejects", "input", "line")).containsExactly("in/app.log.1.gz,2");
    }

    @Test
    void appendAddsAContentThatComesBack() throws IOException {
        for (String value : List.of("A", "B", "A", "A")) {
            write("export.csv", "n,v\n1," + value);
            loadFolder("--mode append").succeeded();
        }
        assertThat(rows("t", "v")).containsExactly("A", "A", "B");
    }

    @Test
    void aFileMovedOverAnotherTakesItsPlace() throws IOException {
        Path wrong = write("a.csv", "n\n1");
        Path fixed = write("a_fixed.csv", "n\n2");
        loadFolder("--mode sync").succeeded();
        Files.move(fixed, wrong, StandardCopyOption.REPLACE_EXISTING);

        loadFolder("--mode sync").succeeded();
        assertThat(rows("t", "n", "input")).containsExactly("2,in/a.csv");
    }

    @Test
    void aMergeKeepsTheNewerValueThroughTyposSwapsAndCopies() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        Path older = write("p9.csv", "id,v\n1,old\n2,tpyo");
        Path newer = write("p10.csv", "id,v\n1,new");
        loadFolder(MERGE).succeeded();
        assertThat(rows("t", "id", "v")).containsExactly("1,new", "2,tpyo");

        write("p9.csv", "id,v\n1,old\n2,typo");
        run("t", "in/p9.csv", "--mode", "merge", "--key", "id").succeeded();
        Path aside = Files.move(older, older.resolveSibling("aside"));
        Files.move(newer, older);
        Files.move(aside, newer);
        loadFolder(MERGE).succeeded();
        pack(newer, "copy.csv.gz");
        loadFolder(MERGE).succeeded();
        assertThat(rows("t", "id", "v")).containsExactly("1,new", "2,typo");
    }

    @Test
    void aBackfillDoesNotUndoALaterDay() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        Path later = write("2024-01-05.csv", "id,v\n1,new");
        write("2024-01-03.csv", "id,v\n1,old\n2,old");
        write("2024-01-02.csv", "id,v\n3,older");
        write("2024-01-01.csv", "id,v\n1,oldest");
        String day = "in/${date}.csv " + MERGE + " --date 2024-01-0";
        run("t", (day + 5).split(" ", -1)).succeeded();
        run("t", (day + 3).split(" ", -1)).succeeded();

        Files.delete(later);
        run("t", (day + 2).split(" ", -1)).succeeded();
        run("t", (day + 1).split(" ", -1)).failed(1, "2024-01-01.csv", "2024-01-05.csv", "--latest");
        assertThat(rows("t", "id", "v")).containsExactly("1,new", "2,old", "3,older");
    }

    @Test
    void theLatestRowWinsAgainstStoredRowsToo() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        String[] latest = (MERGE + " --latest seen").split(" ", -1);
        load("id,seen,v\n1,2024-01-05,a\n1,2024-01-04,b\n2,2024-01-05,c\n3,,d\n4,2024-01-05,e\n", latest)
                .succeeded();
        load("id,seen,v\n1,2024-01-03,f\n2,2024-01-05,g\n3,2024-01-01,h\n4,,i\n5,,j\n", latest)
                .succeeded();

        assertThat(rows("t", "id", "v")).containsExactly("1,a", "2,g", "3,h", "4,e", "5,j");
    }

    @Test
    void aMergeKeepsTheColumnsThatAnInputLacks() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        write("1.csv", "id,name,email\n1,a,a@x\n2,b,b@x\n3,c,c@x");
        loadFolder(MERGE).succeeded();
        write("2.csv", "id,name\n1,A\n4,D");
        assertThat(loadFolder(MERGE).succeeded().err()).contains("in/2.csv lacks the column email");
        // Several at once give what one after the other would, and an empty cell still clears a value.
        write("3.csv", "id,email\n2,\n4,d@x");
        write("4.csv", "id,name\n3,C\n4,DD");
        loadFolder(MERGE).succeeded();

        assertThat(rows("t", "id", "name", "email")).containsExactly("1,A,a@x", "2,b,NULL", "3,C,c@x", "4,DD,d@x");
    }

    @Test
    void anErrorMessageReplacesNoTable() throws IOException {
        try (TestWebServer web = TestWebServer.start()) {
            String url = web.serve("/shops", "{\"id\":1,\"name\":\"a\",\"message\":\"hi\"}\n");
            run("t", url, "--mode", "replace").succeeded();
            for (String answer : List.of("{\"error\":\"rate limit\"}", "{\"message\":\"rate limit\"}")) {
                web.on("/shops", request -> Reply.of(200, answer));
                run("t", url, "--mode", "replace").failed(1, "--allow-drift");
            }
        }
        assertThat(rows("t", "id", "name")).containsExactly("1,a");
    }

    @Test
    void aFolderOfUnrelatedFilesIsNoTable() throws IOException {
        write("customers.csv", "id,name\n1,a");
        write("payments.csv", "id,amount\n1,5");

        loadFolder("").failed(1, "payments.csv", "another table", "name", "amount", "--allow-drift");
        assertThat(loadFolder("--allow-drift").succeeded().err()).isEmpty();
        assertThat(rows("t", "name", "amount")).containsExactly("NULL,5", "a,NULL");
    }

    @Test
    void aPivotIsLoadedAsAnyOtherResult() throws IOException {
        String[] pivot = {"--sql", "PIVOT input ON k USING sum(v)"};
        load("id,k,v\n1,a,1\n1,b,2\n", pivot).succeeded();
        load("id,k,v\n2,a,3\n2,c,4\n", pivot).succeeded();

        assertThat(rows("t", "id", "a::int", "b::int", "c::int")).containsExactly("1,1,2,NULL", "2,3,NULL,4");
    }

    private Decant.Result loadFolder(String options) {
        return run("t", ("in " + options).strip().split(" ", -1));
    }

    /** Each file is a second younger than the last, whatever the file system's clock can tell apart. */
    private Path write(String name, String lines) throws IOException {
        return Files.setLastModifiedTime(
                decant().write("in/" + name, lines + "\n"), FileTime.fromMillis(++clock * 1000));
    }

    /** As {@code gzip -k} does. Gives the plain file. */
    private Path pack(Path plain, String name) throws IOException {
        Path packed = decant().write("in/" + name, TestArchives.gzip(Files.readString(plain)));
        Files.setLastModifiedTime(packed, Files.getLastModifiedTime(plain));
        return plain;
    }

    /** For a destination whose record can be edited: that of format 1 is the same, without the details of its inputs. */
    final void assertLoadsOnAfter(Executable removalOfDetails) throws IOException {
        Path moved = write("a.csv", "id,v\n1,a");
        write("b.csv", "id,v\n2,b");
        loadFolder("--mode sync").succeeded();
        Assertions.assertDoesNotThrow(removalOfDetails);
        Files.move(moved, moved.resolveSibling("c.csv"));
        write("b.csv", "id,v\n2,b\n3,c");

        loadFolder("--mode sync").succeeded();
        assertThat(rows("t", "id", "input")).containsExactly("1,in/c.csv", "2,in/b.csv", "3,in/b.csv");
    }
}
