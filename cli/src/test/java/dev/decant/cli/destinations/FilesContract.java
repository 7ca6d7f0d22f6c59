package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.duckdb.Sql;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds of every place for files. Each command runs in a new project, so nothing local can help it. */
abstract class FilesContract {
    @TempDir
    Path folder;

    /** The address of a folder that is this test's own. */
    abstract String to();

    abstract Decant connected(Decant decant);

    /** The files below {@link #to()}, by their paths, without Decant's record. */
    abstract Map<String, byte[]> stored() throws IOException;

    abstract void store(String path, byte[] bytes) throws IOException;

    abstract void remove(String path) throws IOException;

    /** Takes each input's name and text. */
    Decant project(String... inputs) {
        Decant decant = Decant.in(folder.resolve("project-" + UUID.randomUUID()));
        decant.write("in/.keep", "");
        for (int at = 0; at < inputs.length; at += 2) {
            decant.write("in/" + inputs[at], inputs[at + 1]);
        }
        return connected(decant);
    }

    Decant.Result load(Decant project, String... options) {
        return project.run(Stream.concat(Stream.of("load", "t", "in", "--to", to()), Stream.of(options))
                .toArray(String[]::new));
    }

    String text(String path) throws IOException {
        return new String(stored().get(path), UTF_8);
    }

    /** The rows of all the table's files, as CSV, in the order of their paths. */
    List<String> rows() throws IOException {
        Decant reader = project();
        List<String> rows = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : new TreeMap<>(stored()).entrySet()) {
            if (file.getKey().startsWith("t/")) {
                reader.write(file.getKey(), file.getValue());
                reader.output("cat", file.getKey(), "-o", "csv").lines().skip(1).forEach(rows::add);
            }
        }
        return rows;
    }

    /** Faults are left to {@link BucketContract}, whose change also rewrites and deletes files. */
    @Nested
    class AsAnyDestination extends DestinationContract {
        @Override
        String to() {
            return FilesContract.this.to();
        }

        @Override
        Decant decant() {
            return connected(super.decant());
        }

        @Test
        void aFileThatWasDeletedIsWrittenAgain() throws IOException {
            assertLoadedAgainAfter(() -> remove("t/1.parquet"));
        }

        @Override
        boolean editsRows() {
            return false;
        }

        @Override
        boolean honours(Mode mode) {
            return mode != Mode.MERGE;
        }

        @Override
        String stored(String table) throws IOException {
            Decant copies = project();
            List<Path> files = new ArrayList<>();
            FilesContract.this.stored().forEach((path, bytes) -> {
                if (path.startsWith(table + "/")) {
                    files.add(copies.write(files.size() + ".parquet", bytes));
                }
            });
            return Sql.readParquet(files, "union_by_name = true");
        }
    }

    @Test
    void eachInputGetsOneFileAndARerunAddsNothing() throws IOException {
        load(project("a.csv", "n\n1\n2\n", "b c+ü%20.csv", "n\n3\n", "empty.csv", "n\n"))
                .succeeded();
        load(project("a.csv", "n\n1\n2\n", "b c+ü%20.csv", "n\n3\n", "d.csv", "n,more\n4.5,x\n"))
                .succeeded();

        assertThat(stored()).containsOnlyKeys("t/a.parquet", "t/b c+ü%20.parquet", "t/d.parquet", "t/empty.parquet");
        assertThat(rows()).containsExactly("1", "2", "3", "4.5,x");
    }

    @Test
    void ofManyFilesOneThatIsGoneIsWrittenAgainOrForgotten() throws IOException {
        List<String> values =
                IntStream.range(10, 30).mapToObj(Integer::toString).toList();
        Decant all = project();
        values.forEach(value -> all.write("in/" + value + ".csv", "n\n" + value + "\n"));
        load(all).succeeded();
        remove("t/12.parquet");

        Decant first = project("10.csv", "n\n10\n");
        assertThat(load(first).succeeded().err()).contains("t/12.parquet").doesNotContain("13.parquet");
        assertThat(load(first).succeeded().err()).isEmpty();
        load(all).succeeded();
        assertThat(rows()).isEqualTo(values);
    }

    @Test
    void aFileMayBeEmpty() throws IOException {
        load(project("a.csv", "n\n"), "--layout", "a.jsonl").succeeded();

        assertThat(text("a.jsonl")).isEmpty();
    }

    @Test
    void modesSayWhatAChangedInputMeans() throws IOException {
        load(project("a.csv", "n\n1\n", "b.csv", "n\n2\n")).succeeded();
        load(project("a.csv", "n\n3\n")).failed(1, "has changed");

        load(project("a.csv", "n\n3\n"), "--mode", "append").succeeded();
        assertThat(rows()).containsExactlyInAnyOrder("1", "2", "3");

        load(project("b.csv", "n\n4\n"), "--mode", "replace").succeeded();
        assertThat(stored()).containsOnlyKeys("t/b.parquet");
        assertThat(rows()).containsExactly("4");
    }

    @Test
    void syncReplacesAnInputsFileAndItsRejects() throws IOException {
        String[] sync = {"--mode", "sync", "--max-rejects", "1", "--layout", "t/${name}.csv"};
        load(project("a.csv", "n\n1\n2,2\n", "b.csv", "n\n3\n"), sync).succeeded();
        assertThat(text("t__rejects/a.csv")).contains("in/a.csv,3,", "\"2,2\"");

        load(project("a.csv", "n\n1\n2\n"), sync).succeeded();

        assertThat(stored()).containsOnlyKeys("t/a.csv", "t/b.csv");
        assertThat(rows()).containsExactly("1,in/a.csv", "2,in/a.csv", "3,in/b.csv");
    }

    @Test
    void aFileOfSomeoneElsesIsLeftAlone() throws IOException {
        store("t/a.parquet", "mine".getBytes(UTF_8));

        load(project("a.csv", "n\n1\n")).failed(2, "t/a.parquet", "there is a file already");

        assertThat(text("t/a.parquet")).isEqualTo("mine");
    }

    @Test
    void dropRemovesTheTablesOwnFilesAndItsRecord() throws IOException {
        store("t/mine.txt", "mine".getBytes(UTF_8));
        load(project("a.csv", "n\n1\n")).succeeded();

        project().output("drop", "t", "--to", to());

        assertThat(stored()).containsOnlyKeys("t/mine.txt");
        project().run("drop", "t", "--to", to()).failed(2, "no table t");
    }

    @Test
    void writersAtOnceEachLandOnce() throws IOException {
        List<Decant> writers = IntStream.range(0, 3)
                .mapToObj(own -> project("shared.csv", "n\n9\n", own + ".csv", "n\n" + own + "\n"))
                .toList();

        writers.stream()
                .map(writer -> CompletableFuture.supplyAsync(() -> load(writer), task -> new Thread(task).start()))
                .toList()
                .forEach(result -> result.join().succeeded());

        assertThat(rows()).containsExactly("0", "1", "2", "9");
    }

    /** More than one chunk of a resumable upload, and one part of a multipart upload. */
    static String largeCsv() {
        Random random = new Random(1);
        byte[] noise = new byte[6000];
        StringBuilder csv = new StringBuilder("text\n");
        while (csv.length() < 18 << 20) {
            random.nextBytes(noise);
            csv.append('x').append(Base64.getEncoder().encodeToString(noise)).append('\n');
        }
        return csv.toString();
    }

    @Test
    void aLargeFileArrivesWhole() throws IOException {
        String csv = largeCsv();

        load(project("a.csv", csv), "--layout", "a.csv").succeeded();

        assertThat(Arrays.mismatch(stored().get("a.csv"), csv.getBytes(UTF_8))).isEqualTo(-1);
    }
}
