package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWorkbooks;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under the default limits, each reader refuses by name within the heap of {@code --memory 512MB}. */
class ReaderLimitsTest {
    private static final String HEAP = "-Xmx384m";
    private static final int PAST_THE_LIMIT = 66 << 20;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
    }

    @Test
    void xmlOfOneLongTextOrCountlessElements() throws IOException, InterruptedException {
        decant.write("text.xml", "<r><a>1</a><a>" + "x".repeat(PAST_THE_LIMIT));
        cat(HEAP, "text.xml").failed(1, "larger than 64 MiB");
        decant.write("many.xml", "<r>" + "<a>1</a>".repeat(PAST_THE_LIMIT / 8));
        cat(HEAP, "many.xml", "--records", "r").failed(1, "elements", "--max-record-size");
    }

    @Test
    void aPageThatIsTooLargeOrAllOneRow() throws IOException, InterruptedException {
        decant.write("large.xls", "<html><table>" + "<tr><td>1".repeat(PAST_THE_LIMIT / 9) + "</table>");
        cat(HEAP, "large.xls").failed(1, "read into memory", "--max-record-size");
        decant.write("row.xls", "<html><table><tr>" + "<td>1".repeat(5_000_000) + "</table>");
        cat(HEAP, "row.xls").failed(1, "elements", "--max-record-size");
    }

    @Test
    void aLongPageIsNotHeldAsElements() throws IOException, InterruptedException {
        decant.write("a.xls", "<html><table><tr><th>a<th>b\n" + "<tr><td>1<td>x</tr>\n".repeat(300_000) + "</table>");
        cat("-Xmx48m", "a.xls").succeeded();
    }

    @Test
    void workbooksThatExpandOrAreTooLarge() throws IOException, InterruptedException {
        String cell = "<row><c t=\"inlineStr\"><is><t>" + "x".repeat(PAST_THE_LIMIT) + "</t></is></c></row>";
        decant.write("a.xlsx", TestWorkbooks.xlsx("<row><c><v>1</v></c></row>" + cell, UTF_8));
        cat(HEAP, "a.xlsx").failed(1, "line 2", "--max-record-size");

        String text = "<table-cell><p>" + "x".repeat(1 << 20) + "</p></table-cell>";
        decant.write("a.ods", TestWorkbooks.ods("<table-row number-rows-repeated='1000000'>" + text + "</table-row>"));
        cat(HEAP, "a.ods").failed(1, "limits of a sheet");

        Path old = decant.write("a.xls", TestWorkbooks.saved("orders.xls"));
        try (RandomAccessFile file = new RandomAccessFile(old.toFile(), "rw")) {
            file.setLength(PAST_THE_LIMIT);
        }
        cat(HEAP, "a.xls").failed(1, "--max-record-size");
    }

    @Test
    void aLineOrAnElementThatNeverEnds() throws IOException, InterruptedException {
        String endless = "x".repeat(PAST_THE_LIMIT);
        decant.write("a.log", "h - - [31/Jan/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1\n" + endless);
        cat(HEAP, "a.log").failed(1, "line 2", "larger than 64 MiB");
        cat(HEAP, "a.log", "--widths", "2,80").failed(1, "line 2", "larger than 64 MiB");
        decant.write("a.json", "{\"data\":[{\"a\":1},\"" + endless);
        cat(HEAP, "a.json", "--jq", ".data[]").failed(1, "larger than 64 MiB");
    }

    private Decant.Result cat(String heap, String file, String... options) throws IOException, InterruptedException {
        ProcessBuilder command = decant.process(List.of(heap), "cat", file);
        command.command().addAll(List.of(options));
        Process process =
                command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(errors).doesNotContain("out of memory");
        return new Decant.Result(process.waitFor(), new byte[0], errors);
    }

    @Test
    void tagsThatAreTooWideOrTooDeep() throws IOException {
        String tag = IntStream.range(0, 12_000)
                .mapToObj(number -> " a" + number + "='1'")
                .collect(Collectors.joining("", "<row", "/>"));
        decant.cat("<r>" + tag + tag + "</r>").failed(1, "10000 attributes", "--max-columns");
        for (String rows : new String[] {tag, "<a>".repeat(12_000)}) {
            decant.write("a.xlsx", TestWorkbooks.xlsx(rows, UTF_8));
            decant.run("cat", "a.xlsx").failed(1, "too deep, or has too many attributes");
        }
    }

    @Test
    void moreSharedTextsThanMemoryHolds() throws IOException, InterruptedException {
        decant.write("a.xlsx", TestWorkbooks.xlsx("", UTF_8, "<si><t>a</t></si>".repeat(700_000)));
        cat("-Xmx48m", "a.xlsx").failed(1, "shared texts", "--memory");
    }
}
