package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.Programs;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The warehouse's folder, its catalog, and runs and queries that overlap. */
class WarehouseTest {
    private Path folder;
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path temporary) {
        folder = temporary.resolve("project [1]");
        decant = Decant.in(folder);
        decant.write("a.csv", "n\n1\n");
    }

    @Test
    void runsThatStartTogetherLoadEachRowOnce() throws Exception {
        decant.write("b.csv", "n\n" + "2\n".repeat(50_000));
        List<Process> processes = List.of(
                decant.process(List.of(), "load", "t", "*.csv").start(),
                decant.process(List.of(), "load", "t", "*.csv").start());
        for (Process process : processes) {
            assertThat(process.waitFor()).isZero();
        }
        decant.write("c.csv", "n\n3\n");
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Callable<Decant.Result>> loads = Stream.of("t", "t", "t", "u", "u", "v")
                .<Callable<Decant.Result>>map(table -> () -> decant.load(table, "*.csv"))
                .toList();
        for (Future<Decant.Result> load : threads.invokeAll(loads)) {
            load.get().succeeded();
        }
        threads.shutdown();
        assertThat(decant.rows("SELECT (FROM t SELECT count(*)), (FROM u SELECT count(*)), (FROM v SELECT count(*))"))
                .containsExactly("50002,50002,50002");
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void queriesDuringLoadsSeeWholeCommits() {
        Runnable load = () -> decant.load("t", "b.csv", "--mode", "replace", "--partition", "part")
                .succeeded();
        decant.write("b.csv", "part,version\n1,0\n2,0\n3,0\n");
        load.run();
        CompletableFuture<Void> loads = CompletableFuture.runAsync(() -> {
            for (int version = 1; version <= 25; version++) {
                decant.write("b.csv", "part,version\n1,V\n2,V\n3,V\n".replace("V", "" + version));
                load.run();
            }
        });
        do {
            assertThat(decant.rows("SELECT count(*), count(DISTINCT version) FROM t"))
                    .containsExactly("3,1");
        } while (!loads.isDone());
        loads.join();
    }

    @Test
    void aQueryKeepsItsFilesWhileAnotherProcessReplacesThem() throws IOException, InterruptedException {
        decant.load("t", "a.csv").succeeded();
        decant.write("a.csv", "n\n2\n");
        List<Path> files;
        try (Snapshot query = Warehouse.at(folder).snapshot()) {
            files = query.tables().get(0).files();
            assertThat(decant.process(List.of(), "load", "t", "a.csv", "--mode", "replace", "--keep-versions", "1")
                            .start()
                            .waitFor())
                    .isZero();
            decant.output("clean");
            assertThat(files).allMatch(Files::exists);
            assertThat(decant.rows("FROM t")).containsExactly("2");
        }
        decant.output("clean");
        assertThat(files).noneMatch(Files::exists);
    }

    @Test
    void aMovedProjectLoadsOnlyWhatIsNew() throws IOException {
        decant.load("shop.t", "*.csv").succeeded();
        Decant moved = Decant.in(Files.move(folder, folder.resolveSibling("moved")));
        moved.write("b.csv", "n\n2\n");
        moved.load("shop.t", "*.csv").succeeded();
        assertThat(moved.rows("FROM shop.t")).containsExactly("1", "2");
    }

    @Test
    void smallPartsAreJoinedAndKeepTheirOrder() {
        List<String> numbers =
                IntStream.range(0, 40).mapToObj(Integer::toString).toList();
        numbers.forEach(
                number -> decant.withStdin("n\n" + number + "\n").load("t", "-").succeeded());
        assertThat(decant.rows("FROM t")).isEqualTo(numbers);
        assertThat(decant.rows("FROM '" + escaped() + "/warehouse/t/*.parquet'"))
                .isEqualTo(numbers);
        assertThat(decant.files())
                .filteredOn(file -> file.startsWith("warehouse/"))
                .hasSizeLessThan(10);
    }

    @Test
    void theNextRunPublishesAFolderThatIsGone() throws IOException {
        decant.load("t", "a.csv").succeeded();
        Files.move(folder.resolve("warehouse"), folder.resolveSibling("elsewhere"));
        assertThat(decant.rows("FROM t")).containsExactly("1");
        decant.load("t", "a.csv").succeeded();
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void withoutItsCatalogNothingIsDeleted() throws IOException {
        decant.load("t", "a.csv").succeeded();
        Files.delete(folder.resolve(".decant/catalog.db"));
        List<String> files = decant.files();
        decant.load("t", "a.csv").failed(2, "catalog");
        decant.run("clean").failed(2, "catalog");
        decant.run("drop", "t").failed(2, "catalog");
        Files.move(folder.resolve(".decant"), folder.resolveSibling("aside"));
        decant.load("t", "a.csv").failed(2, "catalog");
        Files.move(folder.resolveSibling("aside/parts"), folder.resolve(".decant/parts"));
        assertThat(decant.files())
                .containsAll(
                        files.stream().filter(file -> file.endsWith(".parquet")).toList());
    }

    @Test
    void aFileOfTheUsersIsNeverDeleted() {
        decant.load("t", "a.csv").succeeded();
        Path own = decant.write("warehouse/t/mine.parquet", "mine");
        decant.write("a.csv", "n\n2\n");
        decant.load("t", "a.csv", "--mode", "replace").failed(2, "mine.parquet");
        decant.run("drop", "t").failed(2, "mine.parquet");
        assertThat(own).hasContent("mine");
    }

    @Test
    void dropRemovesRowsRejectsAndTheRecordOfInputs() {
        decant.write("b.json", "{\"n\":2}\n{oops}\n");
        decant.load("trips", "b.json", "--max-rejects", "1").succeeded();
        decant.load("other", "a.csv").succeeded();
        decant.run("drop", "trps").failed(2, "did you mean trips?");
        decant.output("drop", "trips");
        assertThat(decant.files()).noneMatch(file -> file.contains("trips") && file.endsWith(".parquet"));
        decant.run("sql", "FROM trips__rejects").failed(2, "no table");
        decant.load("trips", "b.json", "--max-rejects", "1").succeeded();
        assertThat(decant.rows("FROM trips UNION ALL FROM other")).containsExactly("2", "1");
    }

    @Test
    void cleanFreesDownloadsAndNothingIsLoadedAgain() throws IOException {
        decant.output("clean");
        assertThat(decant.files()).containsExactly("a.csv");
        try (TestWebServer web = TestWebServer.start()) {
            String url = web.serve("/b.csv", "n\n2\n");
            decant.load("t", url).succeeded();
            assertThat(decant.files()).anyMatch(file -> file.startsWith(".decant/raw/"));
            decant.output("clean");
            assertThat(decant.files()).noneMatch(file -> file.startsWith(".decant/raw/"));
            decant.load("t", url).succeeded();
        }
        assertThat(decant.rows("FROM t")).containsExactly("2");
    }

    private String escaped() {
        return folder.toString().replace("[", "[[]");
    }

    /** The system takes this for a deadlock, though the lock that the other process waits for is about to be freed. */
    @Test
    void aRunWaitsForAProcessThatIsWaitingForAnotherOfItsTables() throws Exception {
        decant.load("t", "a.csv").succeeded();
        Path locks = folder.resolve(".decant/locks");
        String script = """
                import fcntl
                files = [open(name, 'w') for name in ('u.lock', 't.lock')]
                fcntl.lockf(files[0], fcntl.LOCK_EX)
                print(flush=True)
                fcntl.lockf(files[1], fcntl.LOCK_EX)
                """;
        CompletableFuture<Decant.Result> load;
        try (FileChannel held = FileChannel.open(locks.resolve("t.lock"), StandardOpenOption.WRITE)) {
            held.lock();
            Process other = new ProcessBuilder(Programs.require("python3").toString(), "-c", script)
                    .directory(locks.toFile())
                    .start();
            assertThat(other.getInputStream().read()).isEqualTo('\n');
            load = CompletableFuture.supplyAsync(() -> decant.load("u", "a.csv"));
            Thread.sleep(500);
        }
        load.get().succeeded();
    }
}
