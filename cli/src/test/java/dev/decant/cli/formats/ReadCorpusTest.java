package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.select.Elements;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real files, held to what an independent reader finds in them once it is told their dialect. */
class ReadCorpusTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final TypeReference<List<Map<String, String>>> ROWS = new TypeReference<>() {};

    @TempDir
    Path folder;

    private List<Map<String, String>> read(Path file, String... options) throws IOException {
        String[] arguments = Stream.concat(Stream.of("cat", file.toString(), "-o", "json"), Stream.of(options))
                .toArray(String[]::new);
        return JSON.readValue(Decant.in(folder).output(arguments), ROWS);
    }

    @Test
    void readsEveryCaseOfCsvSpectrum() throws IOException {
        try (Stream<Path> files = Files.list(Corpus.path("csv-spectrum/csvs"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString().replace(".csv", ".json");
                String expected = Files.readString(Corpus.path("csv-spectrum/json/" + name));
                // The CRLF cases were published with their line ends turned into LF.
                expected = Files.readString(file).contains("\r") ? expected : expected.replace("\\r", "");
                assertThat(read(file)).as(name).isEqualTo(JSON.readValue(expected, ROWS));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FY09_EDU_Recipients_by_State.csv | utf-8      | , | 1  | 999999
            bases_bicimad.latin1.csv         | iso-8859-1 | ; | 1  | 999999
            bici_disponibilidad20221031.csv  | utf-8      | ; | 1  | 999999
            calendario.csv                   | utf-8      | ; | 1  | 999999
            other-FHV-data-jan-aug-2015.csv  | utf-8      | , | 6  | 999999
            utf-16le_encoded.csv             | utf-16     | , | 1  | 999999
            weird_head_padding.csv           | utf-8      | ; | 12 | 72
            """)
    void readsMessyCsv(String name, String encoding, char delimiter, int headerLine, int lastLine) throws IOException {
        Path file = Corpus.path("messy-csv/" + name);
        String text = Files.readString(file, Charset.forName(encoding)).replace("\ufeff", "");
        List<List<String>> expected = new ArrayList<>();
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            long line = record.getStartingLineNumber();
            if (line >= headerLine
                    && line <= lastLine
                    && !String.join("", record.getFields()).isBlank()) {
                expected.add(record.getFields());
            }
        }
        List<Map<String, String>> rows = read(file, "--encoding", encoding, "--lines", ".." + lastLine);
        rows.forEach(row -> row.values().removeIf(cell -> cell == null || cell.isEmpty()));
        assertThat(rows).isEqualTo(filledCells(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fhvhv_tripdata_2021-06.head.csv",
                "green_tripdata_2020-04.csv.gz",
                "taxi_zone_lookup.csv",
                "yellow_tripdata_2021-01.head.csv",
                "yellow_tripdata_2021-01.pandas-head.csv"
            })
    void readsTaxiCsv(String name) throws IOException {
        Path file = Corpus.path("nyc-tlc/" + name);
        try (InputStream bytes = Files.newInputStream(file)) {
            List<List<String>> expected =
                    CsvReader.builder().ofCsvRecord(name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes).stream()
                            .map(CsvRecord::getFields)
                            .toList();
            List<Map<String, String>> rows = read(file);
            rows.forEach(row -> row.values().removeIf(cell -> cell == null || cell.isEmpty()));
            assertThat(rows).isEqualTo(filledCells(expected));
        }
    }

    private static List<Map<String, String>> filledCells(List<List<String>> table) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (List<String> cells : table.subList(1, table.size())) {
            Map<String, String> row = new LinkedHashMap<>();
            for (int index = 0; index < cells.size(); index++) {
                if (!cells.get(index).isEmpty()) {
                    String name = table.get(0).get(index).strip();
                    row.put(name.isEmpty() ? "c" + (index + 1) : name, cells.get(index));
                }
            }
            rows.add(row);
        }
        return rows;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FY09_EDU_Recipients_by_State.csv | utf-8  | min(code), sum(total)                  | 01,506914
            bases_bicimad.latin1.csv         | latin1 | first(gis_x), first(longitud)          | 440394.55,-3.7025753
            bici_disponibilidad20221031.csv  | utf-8  | min(dia), max(dia), sum(total_usos)    | 2015-08-10,2022-10-30,25002091
            calendario.csv                   | utf-8  | min(día), max(día)                     | 2013-01-01,2022-12-31
            other-FHV-data-jan-aug-2015.csv  | utf-8  | min(pick_up_date), sum(number_of_trips) | 2015-01-01,6550836
            """)
    void readsNumbersAndDatesAsEachFileWritesThem(String name, String encoding, String figures, String expected) {
        Decant decant = Decant.in(folder);
        decant.output("load", "messy", Corpus.path("messy-csv/" + name).toString(), "--encoding", encoding);
        assertThat(decant.rows("SELECT " + figures + " FROM messy")).containsExactly(expected);
    }

    @Test
    void namesTheLinesOfATableAboveItsFootnotes() {
        Decant.in(folder)
                .run("cat", Corpus.path("messy-csv/weird_head_padding.csv").toString())
                .failed(1, "footer", "--lines 12..");
    }

    @Test
    void readsAWorkbookAsItsXmlHasIt() throws IOException {
        Path file = Corpus.path("messy-csv/ne_1033_data.xlsx");
        List<List<String>> expected = new ArrayList<>();
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Elements strings = xml(zip.getPath("xl/sharedStrings.xml")).select("si");
            for (Element row : xml(zip.getPath("xl/worksheets/sheet1.xml")).select("row")) {
                List<String> cells = new ArrayList<>(Collections.nCopies(14, ""));
                for (Element cell : row.select("c:has(v)")) {
                    int column = cell.attr("r").charAt(0) - 'A';
                    cells.set(
                            column,
                            cell.attr("t").equals("s")
                                    ? strings.get(Integer.parseInt(cell.text())).wholeText()
                                    : shown(new BigDecimal(cell.text()), column == 9));
                }
                expected.add(cells);
            }
        }
        List<Map<String, String>> rows = read(file);
        rows.forEach(row -> row.values().removeIf(Objects::isNull));
        assertThat(rows).hasSize(1036).isEqualTo(filledCells(expected));
    }

    private static Element xml(Path part) throws IOException {
        return Jsoup.parse(Files.readString(part), Parser.xmlParser());
    }

    private static String shown(BigDecimal number, boolean isDate) {
        return isDate
                ? LocalDate.of(1899, 12, 30).plusDays(number.intValueExact()) + " 00:00:00"
                : number.round(new MathContext(15)).stripTrailingZeros().toPlainString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"u_ex130609.log", "pf040903.log", "amazon_cloudfront_web.log"})
    void readsLogs(String name) throws IOException {
        Path file = Corpus.path("w3c-logs/" + name);
        List<Map<String, String>> expected = new ArrayList<>();
        String[] fields = {};
        for (String line : Files.readAllLines(file)) {
            String[] words = line.split("\\s", -1);
            if (line.startsWith("#Fields:")) {
                fields = words;
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int index = 0; index < words.length; index++) {
                    row.put(fields[index + 1], words[index].equals("-") ? null : words[index]);
                }
                expected.add(row);
            }
        }
        assertThat(read(file)).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void stopsAtTheShortRowOfALog() throws IOException {
        Path file = Corpus.path("w3c-logs/ex031118.log");
        Decant.in(folder).run("cat", file.toString()).failed(1, "line 7", "3 cells");
        assertThat(read(file, "--lines", "..6,8.."))
                .extracting(row -> row.get("cs-bytes"))
                .containsExactly("100", "200", "400");
    }
}
