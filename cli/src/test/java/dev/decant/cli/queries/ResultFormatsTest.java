package dev.decant.cli.queries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.duckdb.Sql;
import dev.decant.output.TerminalText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;

class ResultFormatsTest extends CommandTest {
    private static final String EXACT = """
            SELECT sum(9223372036854775807) AS total, 12345678901234567890.123456789 AS price, 0.1::FLOAT AS share,
              TIMESTAMPTZ '2018-08-01 01:00:00.000001+02' AS moment, [{'n': 9007199254740993}] AS nested,
              '{"a":\n0.12345678901234567890}'::JSON AS raw FROM range(2)""";

    @Test
    void jsonKeepsEveryDigit() {
        assertThat(decant.output("sql", EXACT, "-o", "jsonl"))
                .isEqualTo("{\"total\":18446744073709551614,\"price\":12345678901234567890.123456789,\"share\":0.1,"
                        + "\"moment\":\"2018-07-31 23:00:00.000001+00\",\"nested\":[{\"n\":9007199254740993}],"
                        + "\"raw\":{\"a\": 0.12345678901234567890}}\n");
    }

    @Test
    void parquetKeepsEveryDigit() {
        decant.output("sql", EXACT, "--out", "exact.parquet");
        assertThat(decant.output("sql", "FROM " + Sql.readParquet(List.of(folder.resolve("exact.parquet")))))
                .isEqualTo(decant.output("sql", EXACT));
    }

    @Test
    void parquetKeepsAnIntervalOrRefusesIt() {
        decant.output("sql", "SELECT INTERVAL '1 day 1500 hours 1.5 seconds' AS i", "--out", "long.parquet");
        assertThat(decant.rows("FROM 'long.parquet'")).containsExactly("63 days 12:00:01.5");
        for (String unfit :
                List.of("-INTERVAL 1 HOUR", "to_microseconds(1)", "[to_microseconds(1)]", "{a: to_hours(1500)}")) {
            decant.run("sql", "SELECT " + unfit + " AS wait", "--out", "unfit.parquet")
                    .failed(1, "wait", "epoch");
        }
    }

    @Test
    void jsonStaysValidAndLosesNoColumn() {
        String query = "SELECT 'nan'::DOUBLE AS a, {'x': '-inf'::DOUBLE, 'y': 'a \"NaN\"'} AS a, NULL AS a_1";
        assertThat(decant.output("sql", query, "-o", "json"))
                .isEqualTo(
                        "[\n{\"a\":\"NaN\",\"a_2\":{\"x\":\"-Infinity\",\"y\":\"a \\\"NaN\\\"\"},\"a_1\":null}\n]\n");
        assertThat(decant.output("sql", "SELECT 1 WHERE false", "-o", "json")).isEqualTo("[]\n");
    }

    @Test
    void delimitedTextTellsNullFromEmpty() {
        String query = "SELECT NULL AS a, '' AS \"b,\", 1 AS c, e'x\\ty' AS d";
        assertThat(decant.output("sql", query)).isEqualTo("a,\"b,\",c,d\n,\"\",1,x\ty\n");
        assertThat(decant.output("sql", query, "--quote-all")).endsWith("\n,\"\",\"1\",\"x\ty\"\n");
        assertThat(decant.output("sql", query, "-o", "tsv")).isEqualTo("a\tb,\tc\td\n\t\"\"\t1\t\"x\ty\"\n");
        assertThat(decant.output("sql", "SELECT 7 AS n", "--omit-header")).isEqualTo("7\n");
    }

    @Test
    void tsvIsReadBackAsItWasWritten() {
        String csv = "a,b\nc:\\new,\"\"\"Heroes\"\"\"\n\"5\"\" nail\",\"x\ty\nz\"\n\"\",\\N\n";
        String tsv = decant.cat(csv, "-o", "tsv").out();
        assertThat(tsv).contains("c:\\new\t", "\n5\" nail\t");
        assertThat(decant.cat(tsv).out()).isEqualTo(csv);
    }

    @Test
    void csvForASpreadsheetHoldsNoFormula() {
        assertThat(decant.cat("=name,n\n@SUM(A1),-1.5\n -2+3,+4\n", "--for-spreadsheet")
                        .out())
                .isEqualTo("\uFEFF\"'=name\",n\n\"'@SUM(A1)\",-1.5\n\"' -2+3\",+4\n");
    }

    @Test
    void numbersAndTimesAreSpelledAsSqlSpellsThem() {
        String values = """
                SELECT unnest([((hash(range) % 2000001)::INT - 1000000) * 10.0 ** (range % 60 - 30), -0.0::DOUBLE, 'nan', '-inf',
                        10.0 ** (range % 600 - 300), NULL]) AS number,
                    (hash(range) >> 1)::BIGINT * (range % 3 - 1) AS whole,
                    if(range = 0, 'infinity', DATE '0001-01-01' + (hash(range) % 4000000)::INT) AS day,
                    make_timestamp((hash(range) >> 9)::BIGINT // [1, 1000, 1000000][range % 3 + 1] - 1e16::BIGINT) AS time,
                    time::TIMESTAMPTZ AS moment
                FROM range(3000)""";
        assertThat(decant.output("sql", values))
                .isEqualTo(decant.output("sql", "SELECT COLUMNS(*)::VARCHAR FROM (" + values + ")"));
        assertThat(decant.rows("SET TimeZone = 'Asia/Tokyo'; SELECT TIMESTAMPTZ '2020-01-01 00:00:00+00'"))
                .containsExactly("2020-01-01 09:00:00+09");
    }

    @Test
    void longTextsKeepTheirRowsAndNulls() {
        List<String> rows = decant.rows("SELECT range, if(range % 7 = 0, NULL, repeat('x', 30000)) FROM range(1000)");
        assertThat(rows.stream().map(row -> row.replace("x".repeat(30_000), "x")))
                .isEqualTo(decant.rows("SELECT range, if(range % 7 = 0, NULL, 'x') FROM range(1000)"));
    }

    @Test
    void anyTextSurvivesCsvAndJson() throws IOException {
        Random random = new Random(1);
        List<String> pieces = List.of("a", ",", "\"", "'", "\n", "\r", "\t", "\\", " ", "ñ", "😀", "\0", "\033");
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(6), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
                .limit(300)
                .toList();
        String query = texts.stream()
                .map(Sql::literal)
                .collect(Collectors.joining(", ", "SELECT 1 AS n, unnest([", "]) AS text"));
        assertThat(CsvReader.builder().ofNamedCsvRecord(decant.output("sql", query)).stream()
                        .map(row -> row.getField("text")))
                .isEqualTo(texts);
        assertThat(new ObjectMapper()
                        .readTree(decant.output("sql", query, "-o", "json"))
                        .findValuesAsText("text"))
                .isEqualTo(texts);
    }

    @Test
    void aWorkbookHoldsAsTextWhatExcelWouldChange() throws IOException {
        decant.output(
                "sql",
                "SELECT '=1+1', 1234567890123456, DATE '1850-01-01', TIMESTAMP '2020-01-01 10:00:00.000001', ' a ',"
                        + " chr(1) || '_x0041_', 12.5, TIMESTAMP '2020-02-29 10:30:00'",
                "--out",
                "book.xlsx");
        try (ReadableWorkbook workbook =
                new ReadableWorkbook(folder.resolve("book.xlsx").toFile())) {
            Row row = workbook.getFirstSheet().read().get(1);
            assertThat(row.getCells(0, 6))
                    .allMatch(cell -> cell.getType() == CellType.STRING)
                    .map(Cell::getRawValue)
                    .containsExactly(
                            "=1+1",
                            "1234567890123456",
                            "1850-01-01",
                            "2020-01-01 10:00:00.000001",
                            " a ",
                            "_x0001__x005F_x0041_");
            assertThat(row.getCell(6).asNumber()).isEqualByComparingTo("12.5");
            assertThat(row.getCell(7).asDate()).isEqualTo(LocalDateTime.of(2020, 2, 29, 10, 30));
        }
        decant.run("sql", "SELECT repeat('x', 40000) AS essay", "--out", "long.xlsx")
                .failed(1, "essay", "32767");
        assertThat(decant.files()).containsExactly("book.xlsx");
    }

    @Test
    void rowsPastOneSheetGoOnToTheNext() throws IOException {
        Decant.Result result = decant.run("sql", "SELECT range AS n FROM range(1048577)", "--out", "long.xlsx");
        assertThat(result.succeeded().err()).contains("spread over 2");
        try (ReadableWorkbook workbook =
                new ReadableWorkbook(folder.resolve("long.xlsx").toFile())) {
            assertThat(workbook.getSheet(1).orElseThrow().read())
                    .map(row -> row.getCellText(0))
                    .containsExactly("n", "1048575", "1048576");
        }
    }

    @Test
    void aFileIsReplacedWholeOrNotAtAll() throws IOException {
        Path file = decant.write("result.csv", "old\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        decant.run("sql", "SELECT if(range = 200000, error('late'), range) FROM range(300000)", "--out", "result.csv")
                .failed(1, "late");
        assertThat(file).hasContent("old\n");
        decant.output("sql", "SELECT 1 AS n", "--out", "result.csv");
        assertThat(file).hasContent("n\n1\n");
        assertThat(Files.getPosixFilePermissions(file)).hasSize(2);
        assertThat(folder.toFile().list()).containsExactly("result.csv");
    }

    @Test
    void theFileNameGivesTheFormat() throws IOException {
        decant.output("sql", "SELECT 1 AS n FROM range(400_000)", "--out", "rows.JSONL.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("rows.JSONL.gz")))) {
            assertThat(in.readAllBytes())
                    .isEqualTo("{\"n\":1}\n".repeat(400_000).getBytes(UTF_8));
        }
        decant.run("sql", "SELECT 1", "--out", "rows.xls").failed(2, "rows.xls", ".xlsx");
        decant.run("sql", "SELECT 1", "--out", "absent/rows.csv").failed(2, "folder");
        decant.run("sql", "SELECT 1", "-o", "rows.csv").failed(2, "--out");
    }

    @Test
    void aTerminalGetsAnAlignedAndHarmlessTable() {
        Decant.Result result = decant.withTerminal(80)
                .run("sql", "FROM (VALUES ('東京', 5), (chr(27) || '[2J', 100), (NULL, 7)) AS t(city, n)");
        assertThat(result.lines())
                .containsExactly(
                        "city      │   n", "──────────┼────", "東京      │   5", "\\u001b[2J │ 100", "NULL      │   7");
        assertThat(result.err()).startsWith("3 rows in ");
    }

    @Test
    void aTableFitsTheTerminalAndSaysWhatItLeftOut() {
        String query =
                "SELECT repeat('東', 90) AS a, 12345678901234567890123456 AS b, repeat('x', 30) AS c FROM range(2)";
        List<String> lines = decant.withTerminal(60).run("sql", query).lines();
        assertThat(lines).allMatch(line -> TerminalText.width(line) <= 60);
        assertThat(lines.get(2)).contains("…", "12345678901234567890123456");
        assertThat(lines.get(4)).startsWith("1 more column").endsWith(": c");
    }

    @Test
    void aLoneNullIsNoEmptyLine() {
        assertThat(decant.output("sql", "SELECT unnest([1, NULL]) AS n")).isEqualTo("n\n1\n\"\"\n");
    }

    @Test
    void refusesACompressionThatItDoesNotWrite() {
        decant.run("sql", "SELECT 1", "-o", "csv", "--out", "a.csv.zst").failed(2, ".gz");
    }
}
