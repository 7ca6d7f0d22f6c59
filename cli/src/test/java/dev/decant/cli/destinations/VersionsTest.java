package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.schema.Part;
import dev.decant.warehouse.AsOf;
import dev.decant.warehouse.PartChanges;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which versions a table keeps, how they are listed, queried and deleted, and what a rename does with them. */
class VersionsTest extends CommandTest {
    @Test
    void theLastThreeAreKeptAndOtherToolsSeeOnlyThePresent() throws IOException {
        for (int number = 1; number <= 5; number++) {
            replace("t", "n\n" + number + "\n");
        }

        assertThat(numbers("t")).containsExactly("3", "4", "5");
        assertThat(asOf("t=3", "FROM t")).containsExactly("3");
        assertThat(decant.rows("FROM '" + folder + "/warehouse/**/*.parquet'")).containsExactly("5");
        decant.run("sql", "FROM t", "--as-of", "t=2").failed(2, "version 2 is no longer kept", "versions 3 to 5");
        decant.run("sql", "FROM t", "--as-of", "t=6").failed(2, "there is no version 6");
        decant.run("sql", "FROM t", "--as-of", "t=0").failed(2, "there is no version 0");
        decant.run("sql", "FROM t", "--as-of", "t=last").failed(2, "names no version");
        decant.run("sql", "FROM t", "--as-of", "tt=3").failed(2, "there is no table tt", "did you mean t?");
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void theNumberToKeepHoldsForLaterLoadsAndAppliesWithNothingNew() throws IOException {
        replace("t", "n\n1\n", "--keep-versions", "5");
        for (int number = 2; number <= 6; number++) {
            replace("t", "n\n" + number + "\n");
        }
        assertThat(numbers("t")).containsExactly("2", "3", "4", "5", "6");

        replace("t", "n\n6\n", "--keep-versions", "1");

        assertThat(numbers("t")).containsExactly("6");
        WarehouseFiles.assertTidy(folder);
        decant.load("t", "t.csv", "--keep-versions", "0").failed(2, "write 1");
        decant.load("t", "t.csv", "--keep-versions", "2", "--to", "lake").failed(2, "outside the warehouse");
    }

    @Test
    void aProjectFileWithoutTheKeyMeansTheDefault() {
        String project = "tables:\n  t:\n    from: t.csv\n    mode: replace\n";
        for (int number = 1; number <= 4; number++) {
            decant.write("decant.yaml", project + (number <= 2 ? "    keep-versions: 1\n" : ""));
            decant.write("t.csv", "n\n" + number + "\n");
            decant.output("run");
        }
        assertThat(numbers("t")).containsExactly("2", "3", "4");
    }

    @Test
    void statusSaysWhatEachRunAddedChangedAndRemoved() {
        String[] merge = {"t.csv", "--mode", "merge", "--key", "id", "--delete-when", "v = 'gone'"};
        decant.write("t.csv", "id,v\n1,a\n2,a\n3,a\n");
        decant.load("t", merge).succeeded();
        decant.write("t.csv", "id,v\n1,b\n2,gone\n4,a\n5,a\n");
        decant.load("t", merge).succeeded();
        decant.load("t", merge).succeeded();
        decant.output("undo", "t");

        assertThat(versions("t").stream().map(line -> line.replaceFirst(",[^,]+", "")))
                .containsExactly("1,merge,3,3,0,0", "2,merge,4,2,1,1", "3,undo,3,1,1,2");
    }

    @Test
    void aTimeReadsEveryTableAsItWasThen() {
        replace("a", "n\n1\n");
        decant.write("b.json", "{\"n\":10}\n{oops}\n");
        decant.load("b", "b.json", "--mode", "replace", "--max-rejects", "1").succeeded();
        String time = versions("b").get(0).split(",", -1)[1];
        replace("a", "n\n2\n");
        decant.write("b.json", "{\"n\":20}\n");
        decant.load("b", "b.json", "--mode", "replace").succeeded();
        replace("later", "n\n3\n");
        String all = "SELECT a.n, b.n, (SELECT count(*) FROM b__rejects) AS later FROM a, b";
        String inMadrid = Instant.parse(time).atOffset(ZoneOffset.ofHours(1)).toString();

        assertThat(asOf(time, all)).containsExactly("1,10,1");
        assertThat(asOf(inMadrid, all)).containsExactly("1,10,1");
        assertThat(asOf(inMadrid.replace("T", " ").replace("+01:00", "+01"), all))
                .containsExactly("1,10,1");
        assertThat(asOf(time.replace("T", " ").replace("Z", ""), all)).containsExactly("1,10,1");
        assertThat(asOf("2999-01-01", all)).containsExactly("2,20,0");
        assertThat(decant.output("sql", all, "--as-of", time, "--as-of", "a=2")).endsWith("\n2,10,1\n");
        decant.run("sql", "FROM later", "--as-of", time).failed(2, "later: it has no version as old as");
        decant.run("sql", all, "--as-of", "yesterday").failed(2, "neither a time nor TABLE=VERSION");
        assertThat(decant.run("sql", "FROM a", "--as-of", "b=1").err()).contains("does not read b");

        decant.output("clean", "--versions", "a");
        decant.run("sql", all, "--as-of", time).failed(2, "a: its version of", "no longer kept");
    }

    @Test
    void aReplaceThatLosesMoreThanHalfWarnsAndNamesUndo() {
        replace("t", "n\n1\n2\n3\n4\n5\n6\n");

        assertThat(replace("t", "n\n1\n2\n3\n").err()).isEmpty();
        assertThat(replace("t", "n\n1\n").err()).contains("warning: t: it had 3 rows, and now has 1", "decant undo t");
        replace("t", "n\n1\n2\n3\n");
        assertThat(replace("t", "n\n1\n", "--allow-shrink").err()).isEmpty();
        replace("t", "n\n1\n2\n3\n");
        assertThat(replace("t", "n\n1\n", "--keep-versions", "1").err()).contains("no earlier version is kept");
    }

    @Test
    void cleanDeletesEarlierVersionsOnlyWhenAskedAndBothItAndDropSayWhatTheyFree() throws IOException {
        Decant terminal = decant.withTerminal(100);
        for (String table : List.of("t", "u")) {
            replace(table, "name\nsecret\n");
            replace(table, "name\nother\n");
        }

        assertThat(terminal.run("clean").err()).contains("Earlier versions take 1 kB", "0 kB of unused files");
        terminal.run("clean", "t").failed(2, "only with --versions");
        terminal.run("clean", "--versions", "t", "v").failed(2, "there is no table v");
        assertThat(numbers("t")).containsExactly("1", "2");
        assertThat(terminal.run("clean", "--versions", "t").err()).contains("1 kB of 1 earlier version");
        assertThat(numbers("t")).containsExactly("2");
        assertThat(numbers("u")).containsExactly("1", "2");
        WarehouseFiles.assertTidy(folder);

        assertThat(terminal.run("drop", "u").err()).contains("Dropped u and freed 1 kB");
        assertThat(decant.rows("FROM '" + folder + "/.decant/parts/*/*.parquet'"))
                .containsExactly("other");
        replace("u", "name\nnew\n");
        assertThat(numbers("u")).containsExactly("1");
    }

    @Test
    void aQueryOfThePastKeepsItsFilesThoughTheirVersionIsDeleted() throws IOException {
        replace("t", "n\n1\n");
        replace("t", "n\n2\n");
        List<Path> files;
        try (Snapshot query =
                Warehouse.at(folder).asOf(AsOf.parse(List.of("t=1"), List.of())).snapshot()) {
            files = query.tables().get(0).files();
            assertThat(decant.run("clean", "--versions").err()).contains("stay while a query");
            replace("t", "n\n2\n");
            assertThat(files).allMatch(Files::exists);
        }
        decant.output("clean");
        assertThat(files).noneMatch(Files::exists);
    }

    @Test
    void aLostFileOfAnEarlierVersionStopsOnlyWhatNeedsIt() throws IOException {
        replace("t", "n\n1\n");
        Path first = Warehouse.at(folder)
                .history(TableName.parse("t"))
                .table()
                .files()
                .get(0);
        replace("t", "n\n2\n");
        Files.delete(first);

        decant.run("undo", "t").failed(2, "a file of version 1 of t is gone");
        decant.run("diff", "t").failed(2, "a file of version 1 of t is gone");
        replace("t", "n\n3\n");
        assertThat(decant.rows("FROM t")).containsExactly("3");
    }

    @Test
    void aSnapshotTellsWhichPartsDifferFromAKeptCommit() throws IOException {
        TableName name = TableName.parse("t");
        String[] merge = {"t.csv", "--mode", "merge", "--key", "id", "--partition", "day"};
        decant.write("t.csv", "id,day\n1,a\n2,b\n");
        decant.load("t", merge).succeeded();
        StoredTable first = Warehouse.at(folder).history(name).table();
        decant.write("t.csv", "id,day\n2,c\n");
        decant.load("t", merge).succeeded();

        try (Snapshot snapshot = Warehouse.at(folder).snapshot()) {
            PartChanges changes = snapshot.changesSince(name, first.version()).orElseThrow();
            assertThat(changes.removed()).extracting(Part::partition).containsExactly("day_value=b");
            assertThat(changes.added()).extracting(Part::partition).containsExactly("day_value=c");
            assertThat(snapshot.changesSince(name, 99)).isEmpty();
        }
        decant.output("undo", "t");
        StoredTable restored = Warehouse.at(folder).history(name).table();
        assertThat(restored.files()).isEqualTo(first.files());
        assertThat(restored.identity()).isNotEqualTo(first.identity());
    }

    @Test
    void aRenamedTableKeepsItsRowsRejectsRecordVersionsAndHistory() throws IOException {
        String[] merge = {"*.json", "--mode", "merge", "--key", "id", "--history", "--max-rejects", "1"};
        decant.write("a.json", "{\"id\":1,\"v\":1}\n{oops}\n");
        decant.load("t", merge).succeeded();
        decant.write("b.json", "{\"id\":1,\"v\":2}\n");
        decant.load("t", merge).succeeded();
        replace("t2", "n\n1\n");
        decant.load("shop.née", "missing.csv").failed(3);
        String runs = decant.output("status", "t", "--show", "runs");

        decant.output("rename", "t", "shop.née");

        assertThat(decant.withTerminal(100).load("shop.née", merge).err()).contains("up to date");
        assertThat(decant.output("status", "shop.née", "--show", "runs")).isEqualTo(runs);
        assertThat(asOf("shop.née=1", "FROM shop.née")).containsExactly("1,1");
        assertThat(decant.rows("SELECT line FROM shop.née__rejects")).containsExactly("2");
        assertThat(decant.rows("SELECT v FROM shop.née__history ORDER BY v")).containsExactly("1", "2");
        assertThat(decant.rows("FROM t2")).containsExactly("1");
        decant.run("sql", "FROM t").failed(2, "no table");
        assertThat(folder.resolve("warehouse/t")).doesNotExist();
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void aRenameRefusesToOverwriteAndPointsAtTheProjectFile() throws IOException {
        decant.write("t.csv", "n\n1\n");
        decant.write("decant.yaml", "tables:\n  t: {from: t.csv}\n  total: {sql: SELECT sum(n) AS n FROM t}\n");
        decant.output("run");
        Path own = decant.write("warehouse/mine/notes.txt", "mine");

        decant.run("rename", "t", "total").failed(2, "total: there is a table of that name already");
        decant.run("rename", "t", "t").failed(2, "already");
        decant.run("rename", "t", "u__rejects").failed(2, "choose another name");
        decant.run("rename", "s", "u").failed(2, "there is no table s");
        decant.run("rename", "t", "mine").failed(2, "notes.txt");
        Files.delete(own);
        assertThat(decant.run("rename", "t", "u").succeeded().err()).contains("its declaration, the SQL of total");

        decant.write("decant.yaml", "tables:\n  u: {from: t.csv}\n  total: {sql: SELECT sum(n) AS n FROM u}\n");
        assertThat(decant.withTerminal(100).run("run").succeeded().err()).contains("u: up to date");
        WarehouseFiles.assertTidy(folder);
    }

    private Decant.Result replace(String table, String text, String... flags) {
        decant.write(table + ".csv", text);
        List<String> arguments = new ArrayList<>(List.of(table + ".csv", "--mode", "replace"));
        arguments.addAll(List.of(flags));
        return decant.load(table, arguments.toArray(String[]::new)).succeeded();
    }

    private List<String> versions(String table) {
        return decant.output("status", table, "--show", "versions")
                .lines()
                .skip(1)
                .toList();
    }

    private List<String> numbers(String table) {
        return versions(table).stream().map(line -> line.split(",", 2)[0]).toList();
    }

    private List<String> asOf(String moment, String query) {
        return decant.output("sql", query, "--as-of", moment).lines().skip(1).toList();
    }
}
