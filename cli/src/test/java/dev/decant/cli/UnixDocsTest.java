package dev.decant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each example of {@code docs/unix.md}, and holds it to the one-liner beside it wherever the two compare. */
class UnixDocsTest {
    private static final Pattern ROW = Pattern.compile("\\| (.+?) \\| `(.+?)` \\| `decant (.+?)`.*");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
    private static final String TABLE = "id,name\n1,Ana\n2,Bo\n";

    @TempDir
    Path folder;

    private Decant decant;
    private String unix = "";
    private String[] command = {};

    static Stream<Object> examples() throws IOException {
        return Files.readAllLines(Path.of("../docs/unix.md")).stream()
                .filter(line -> line.startsWith("| ") && !line.startsWith("| To "))
                .map(line -> {
                    Matcher row = ROW.matcher(line);
                    assertThat(row.matches()).as(line).isTrue();
                    return arguments(row.group(1), row.group(2).replace("\\|", "|"), row.group(3));
                });
    }

    @BeforeEach
    void copyLogs() throws IOException {
        decant = Decant.in(folder);
        try (Stream<Path> logs = Files.list(Path.of("../examples/weblogs/sample"))) {
            for (Path log : logs.toList()) {
                Files.copy(log, folder.resolve(log.getFileName()));
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void works(String task, String oneLiner, String arguments) throws Exception {
        unix = oneLiner;
        command = WORD.matcher(arguments)
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toArray(String[]::new);
        if (unix.startsWith("zcat")) {
            checkLogs(task);
        } else {
            checkTable(task);
        }
    }

    private void checkLogs(String task) throws Exception {
        List<String> lines = decant.run(command).succeeded().lines();
        List<String> rows = lines.stream()
                .skip(1)
                .filter(line -> !line.isEmpty())
                .map(UnixDocsTest::asLogged)
                .toList();
        List<String> expected = shell();
        switch (task) {
            case "count fields" -> {
                assertThat(expected).hasSize(1);
                assertThat(lines)
                        .anyMatch(line -> line.matches(
                                " +fields +" + expected.get(0).strip().split(" ")[1] + " in .*"));
            }
            // Addresses that tie may come in either order.
            case "rank values" ->
                assertThat(rows.stream().map(row -> row.split(" ")[1]))
                        .isEqualTo(expected.stream()
                                .map(line -> line.strip().split(" ")[0])
                                .toList());
            case "join files under one header" ->
                assertThat(Files.readAllLines(folder.resolve("all.csv")).stream()
                                .skip(1)
                                .map(UnixDocsTest::asLogged))
                        .isEqualTo(Files.readAllLines(folder.resolve("all.log")));
            default -> assertThat(rows).isNotEmpty().isEqualTo(expected);
        }
    }

    private void checkTable(String task) throws Exception {
        switch (task) {
            case "see a table aligned" -> {
                decant.write("a.csv", TABLE);
                assertThat(decant.withTerminal(80).output(command)).contains(" 1 │ Ana");
            }
            case "pick lines by number" ->
                agreeOn("note\n".repeat(11) + "id,name\n"
                        + String.join(
                                "",
                                IntStream.range(0, 80)
                                        .mapToObj(id -> id + ",Ana\n")
                                        .toList()));
            case "sort, and drop duplicates" ->
                assertThat(outputFor("id,name\n2,Bo\n1,Ana\n2,Bo\n")).isEqualTo(TABLE);
            case "change the encoding" -> {
                decant.write("a.csv", "id,name\n1,Peña\n".getBytes(ISO_8859_1));
                assertThat(decant.run(command).lines()).isEqualTo(shell());
            }
            case "change line ends and separators" -> agreeOn("id;name\r\n1;Ana\r\n");
            case "quote every value" -> agreeOn(TABLE);
            case "turn `05/12/2014` into `2014-12-05`" -> agreeOn("id,paid\n1,05/12/2014\n");
            case "strip control characters" -> agreeOn("id,name\n1,A\u0007na\n2,B\0o\n");
            case "trim cells" -> agreeOn("id,name\n1 ,  Ana\n2,Bo\n");
            case "blank a null word" -> agreeOn("id,name,city\n1,NULL,Oslo\n");
            case "turn CSV into JSON lines" ->
                assertThat(outputFor(TABLE)).startsWith("{\"id\":\"1\",\"name\":\"Ana\"}\n");
            case "turn a sheet into CSV" -> {
                writeWorkbook();
                assertThat(decant.output(command)).isEqualTo("item\ntea\n");
            }
            case "clean and load" -> {
                outputFor("Sales\n1,A\u0007na\n-- page 2 --\n2,Bo\n");
                decant.output(command);
                assertThat(decant.rows("FROM sales")).containsExactly("1,Ana", "2,Bo");
            }
            default -> fail("nothing checks this example");
        }
    }

    private void agreeOn(String csv) throws Exception {
        assertThat(outputFor(csv).lines().toList())
                .isEqualTo(shell())
                .isNotEqualTo(csv.lines().toList());
    }

    private String outputFor(String csv) {
        decant.write("a.csv", csv);
        return decant.output(command);
    }

    private void writeWorkbook() throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve("a.xlsx"));
                Workbook workbook = new Workbook(file, "test", null)) {
            workbook.newWorksheet("Notes").value(0, 0, "nothing");
            Worksheet sales = workbook.newWorksheet("Sales");
            sales.value(0, 0, "item");
            sales.value(1, 0, "tea");
        }
    }

    private List<String> shell() throws IOException, InterruptedException {
        // The one-liners as people write them take a log's directives for rows.
        Process process = new ProcessBuilder("sh", "-c", "zcat() { gzip -dc \"$@\" | grep -v '^#'; }; " + unix)
                .directory(folder.toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output.lines().toList();
    }

    private static String asLogged(String csv) {
        return CsvReader.builder().ofCsvRecord(csv).iterator().next().getFields().stream()
                .map(cell -> cell.isEmpty() ? "-" : cell)
                .collect(Collectors.joining(" "));
    }
}
