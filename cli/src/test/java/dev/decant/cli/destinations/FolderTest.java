package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder as a destination, and with it the rules of the layout, which are those of buckets too. */
class FolderTest extends FilesContract {
    @Override
    String to() {
        return folder.resolve("out").toString();
    }

    @Override
    Decant connected(Decant decant) {
        return decant;
    }

    @Override
    Map<String, byte[]> stored() throws IOException {
        Path root = Files.createDirectories(Path.of(to()));
        Map<String, byte[]> files = new TreeMap<>();
        for (String path : Decant.in(root).files()) {
            if (!path.startsWith(".") && Files.isRegularFile(root.resolve(path))) {
                files.put(path, Files.readAllBytes(root.resolve(path)));
            }
        }
        return files;
    }

    @Override
    void store(String path, byte[] bytes) {
        Decant.in(Path.of(to())).write(path, bytes);
    }

    @Override
    void remove(String path) throws IOException {
        Files.delete(Path.of(to(), path));
    }

    @Test
    void theLayoutTakesEachInputsValuesAndSetsTheFormat() throws IOException {
        Decant decant = project("green_01.csv", "zip,n\n01220,1\n", "green_02.csv", "zip,n\n,2\n");
        decant.write("decant.yaml", """
                vars: {service: green}
                tables:
                  t:
                    from: in/${service}_${month}.csv
                    each: {month: 01..02}
                    to: ../out
                    layout: ${service}/${month}/${name}.jsonl
                """);

        decant.output("run");

        assertThat(stored()).containsOnlyKeys("green/01/green_01.jsonl", "green/02/green_02.jsonl");
        assertThat(text("green/01/green_01.jsonl")).isEqualTo("{\"zip\":\"01220\",\"n\":1}\n");
    }

    @Test
    void rowsAreCutExactlyWhereTheirInputsEnd() throws IOException {
        Random random = new Random(2);
        Decant decant = project();
        Map<String, String> inputs = new TreeMap<>();
        for (int input = 0; input < 8; input++) {
            int first = input * 1_000_000;
            String csv = IntStream.range(first, first + random.nextInt(input % 2 == 0 ? 5 : 200_000))
                    .mapToObj(n -> n + "\n")
                    .collect(Collectors.joining("", "n\n", ""));
            inputs.put(input + ".csv", csv);
            decant.write("in/" + input + ".csv", csv);
        }

        load(decant, "--layout", "${name}.csv").succeeded();

        for (Map.Entry<String, String> input : inputs.entrySet()) {
            assertThat(text(input.getKey()).equals(input.getValue()))
                    .as(input.getKey())
                    .isTrue();
        }
    }

    @Test
    void aLoadThatIsKilledAmongItsFilesIsCompletedByTheNext() throws IOException, InterruptedException {
        List<String> values =
                IntStream.range(100, 200).mapToObj(Integer::toString).toList();
        Decant project = project();
        values.forEach(value -> project.write("in/" + value + ".csv", "n\n" + value + "\n"));
        Process process = project.process(List.of(), "load", "t", "in", "--to", to(), "--layout", "t/${name}.csv")
                .start();
        while (process.isAlive() && !Files.exists(Path.of(to(), "t", "100.csv"))) {
            LockSupport.parkNanos(200_000);
        }
        assertThat(process.destroyForcibly().waitFor()).isIn(0, 128 + 9);

        load(project, "--layout", "t/${name}.csv").succeeded();

        assertThat(rows()).isEqualTo(values);
    }

    @Test
    void twoInputsWithOnePathAreAnError() throws IOException {
        Decant decant = project("x/a.csv", "n\n1\n", "y/a.csv", "n\n2\n");

        load(decant).failed(2, "in/x/a.csv and in/y/a.csv", "${path}");
        assertThat(stored()).isEmpty();

        load(decant, "--layout", "t/${path}.csv").succeeded();
        assertThat(stored()).containsOnlyKeys("t/in/x/a.csv", "t/in/y/a.csv");
    }

    @Test
    void aNewLayoutMovesTheFiles() throws IOException {
        Decant decant = project("a.csv", "n\n1\n");
        load(decant).succeeded();

        load(decant, "--layout", "t/new/${name}.csv.gz").succeeded();

        assertThat(stored()).containsOnlyKeys("t/new/a.csv.gz");
        assertThat(rows()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "jsonl.gz"})
    void aRenamedInputTakesItsFileAlong(String extension) throws IOException {
        String[] sync = {"--mode", "sync", "--layout", "t/${name}." + extension};
        Decant decant = project();
        Path first = decant.write("in/a.csv", "n\n9007199254740993\n");
        load(decant, sync).succeeded();

        Files.move(first, first.resolveSibling("b.csv"));
        load(decant, sync).succeeded();
        load(project("a.csv", "n\n2\n"), sync).succeeded();

        assertThat(rows()).containsExactly("2,in/a.csv", "9007199254740993,in/b.csv");
    }

    @Test
    void rowsFromSqlGoToTheFileOfTheirInput() throws IOException {
        Decant decant = project("a.csv", "n\n1\n2\n", "b.csv", "n\n3\n");

        load(decant, "--sql", "SELECT n * 2 AS n FROM input").failed(2, "--tag input");
        load(decant, "--tag", "input", "--sql", "SELECT n * 2 AS n, input.input FROM input WHERE n > 1 ORDER BY n DESC")
                .succeeded();

        assertThat(rows()).containsExactly("4,in/a.csv", "6,in/b.csv");
    }

    @Test
    void aModelAndEachPipeGetOneFile() throws IOException {
        project().output("load", "m", "--sql", "SELECT 1 AS n", "--to", to());
        project().withStdin("n\n1\n").output("load", "t", "-", "--to", to());
        project().withStdin("n\n1\n").output("load", "t", "-", "--to", to());

        assertThat(stored()).containsOnlyKeys("m/m.parquet", "t/stdin-1.parquet", "t/stdin-2.parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl.gz"})
    void checksReadTextFilesBack(String extension) {
        String[] options = {"--layout", "${name}." + extension, "--checks", "unique=n,day,note"};
        load(project("a.csv", "n,day,note\n1,2020-01-31,\"x,\ny\"\n"), options).succeeded();
        load(project("b.csv", "n,day,note,more\n2,2020-01-31,z,1\n"), options).succeeded();

        load(project("c.csv", "n,day,note\n3,,\n1,2020-01-31,\"x,\ny\"\n"), options)
                .failed(1, "unique");
    }

    @ParameterizedTest
    @CsvSource({
        "--mode merge --key n, one whole file",
        "--mode append --layout a.csv, ${run}",
        "--partition n, regroup rows",
        "--layout a.xml, names no format",
        "--layout ${nam}.csv, name",
        "--layout ../a.csv, no path below",
        "--layout /a.csv, no path below"
    })
    void whatFilesCannotHonourIsRefused(String options, String reason) throws IOException {
        load(project("a.csv", "n\n1\n"), options.split(" ", -1)).failed(2, reason);

        assertThat(stored()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"warehose, not a destination", "./warehouse/t, belongs to the warehouse", "t.csv, takes a folder"})
    void aSlipMakesNoFolder(String address, String reason) {
        project("a.csv", "n\n1\n").run("load", "t", "in", "--to", address).failed(2, reason);
    }

    @Test
    void aTableIsNotLoadedFromItsOwnFiles() {
        Decant decant = project("a.csv", "n\n1\n");
        String[] arguments = {"in", "--to", "in/out", "--mode", "append"};
        decant.load("t", arguments).succeeded();
        decant.load("t", arguments).failed(2, "in/out/t/a-1.parquet", "one of the files that t is written to");
    }
}
