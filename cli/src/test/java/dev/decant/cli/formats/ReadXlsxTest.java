package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The workbooks are written as XML here, so that each cell is saved exactly as the case needs. */
class ReadXlsxTest {
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String STYLES = """
            <styleSheet><numFmts>
            <numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm"/><numFmt numFmtId="165" formatCode="00000"/>
            <numFmt numFmtId="166" formatCode="[Red]0.0 &quot;days&quot;"/>
            <numFmt numFmtId="71" formatCode="0.0%"/><numFmt numFmtId="167" formatCode="#,##0.00 USD"/>
            <numFmt numFmtId="168" formatCode="0.0 m"/><numFmt numFmtId="169" formatCode="mm:ss.000;@"/></numFmts>
            <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/>
            <xf numFmtId="20"/><xf numFmtId="46"/>
            <AlternateContent><Choice><xf numFmtId="14"/></Choice><Fallback><xf numFmtId="14"/></Fallback></AlternateContent>
            <xf numFmtId="71"/><xf numFmtId="167"/><xf numFmtId="168"/><xf numFmtId="169"/></cellXfs></styleSheet>""";
    private static final String TABLE = row(text("id"), text("name")) + row(number("1", 0), text("Ana"));

    @TempDir
    Path folder;

    private static String text(String text) {
        return "<c t=\"inlineStr\"><is><t>" + text + "</t></is></c>";
    }

    private static String number(String digits, int style) {
        return "<c s=\"" + style + "\"><v>" + digits + "</v></c>";
    }

    private static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    private Decant holding(boolean from1904, String... sheets) throws IOException {
        return Decant.in(folder).withStdin(workbook(from1904, sheets));
    }

    private static byte[] workbook(boolean from1904, String... sheets) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringBuilder list = new StringBuilder();
        StringBuilder targets = new StringBuilder();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            add(
                    zip,
                    "[Content_Types].xml",
                    "<Types><Override PartName=\"/xl/workbook.xml\" ContentType=\"" + TYPES
                            + "sheet.main+xml\"/><Override PartName=\"/xl/styles.xml\" ContentType=\"" + TYPES
                            + "styles+xml\"/></Types>");
            for (int number = 1; number <= sheets.length; number++) {
                list.append("<sheet name=\"S#\" sheetId=\"#\" r:id=\"r#\"/>".replace("#", "" + number));
                targets.append("<Relationship Id=\"r#\" Target=\"worksheets/sheet#.xml\"/>".replace("#", "" + number));
                add(
                        zip,
                        "xl/worksheets/sheet" + number + ".xml",
                        "<worksheet><sheetData>" + sheets[number - 1] + "</sheetData></worksheet>");
            }
            add(
                    zip,
                    "xl/workbook.xml",
                    "<workbook xmlns:r=\"" + RELATIONS + "\"><workbookPr date1904=\"" + (from1904 ? 1 : 0)
                            + "\"/><sheets>" + list + "</sheets></workbook>");
            add(zip, "xl/_rels/workbook.xml.rels", "<Relationships>" + targets + "</Relationships>");
            add(zip, "xl/styles.xml", STYLES);
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream zip, String name, String xml) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(xml.getBytes(UTF_8));
    }

    private String cells(boolean from1904, String... cells) throws IOException {
        return holding(from1904, row(cells))
                .run("cat", "--no-header")
                .succeeded()
                .lines()
                .get(1);
    }

    @Test
    void readsDatesInBothEpochs() throws IOException {
        assertThat(cells(false, number("45322", 1), number("45322.354166666664", 2), number("59", 1)))
                .isEqualTo("2024-01-31,2024-01-31 08:30:00,1900-02-28");
        assertThat(cells(true, number("43860", 1), number("0.75", 5), number("1.5", 6)))
                .isEqualTo("2024-01-31,18:00:00,36:00:00");
    }

    @Test
    void givesNumbersAsTheyWereTyped() throws IOException {
        String[] saved = {
            "1.1000000000000001", "0.30000000000000004", "3.1415926535897931", "12345678901234567890", "1E-3", "7.0"
        };
        assertThat(cells(
                        false,
                        Arrays.stream(saved).map(digits -> number(digits, 0)).toArray(String[]::new)))
                .isEqualTo("1.1,0.3,3.141592653589793,12345678901234567890,0.001,7");
        assertThat(cells(false, number("1220", 3), number("2.25", 4))).isEqualTo("01220,2.25");
    }

    @Test
    void givesSavedResultsErrorsAndEscapedText() throws IOException {
        assertThat(cells(
                        false,
                        "<c><f>1+1</f><v>2</v></c>",
                        "<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>",
                        "<c t=\"b\"><v>1</v></c>",
                        text("a_x0009_b_x005F_x0041_")))
                .isEqualTo("2,#DIV/0!,true,a\tb_x0041_");
    }

    @Test
    void saysWhenFormulasWereNeverComputed() throws IOException {
        String computed = TABLE + row(number("2", 0), "<c t=\"str\"><f>C2</f><v/></c>");
        assertThat(holding(false, computed).run("cat").succeeded().err()).isEmpty();
        String sheet = computed + row("<c><f>1+2</f><v>3</v></c>", "<c><f>B2</f><v/></c>");
        holding(false, sheet).run("cat").failed(1, "line 4", "cell 2", "saved result");
        Decant decant = holding(false, sheet);
        decant.output("load", "t", "-", "--max-rejects", "1");
        assertThat(decant.rows("SELECT line FROM t__rejects")).containsExactly("4");
    }

    @Test
    void readsTheFirstTableAndNamesTheOtherSheets() throws IOException {
        Decant decant = holding(false, row(text("Notes")), TABLE, "");
        Decant.Result result = decant.run("cat").succeeded();
        assertThat(result.lines()).containsExactly("id,name", "1,Ana");
        assertThat(result.err()).contains("\"S1\"", "--sheet").doesNotContain("S3");
        assertThat(decant.output("cat", "--sheet", "1")).isEqualTo("Notes\n");
        decant.run("cat", "--sheet", "Sales").failed(2, "\"S2\"");
        holding(false, TABLE, TABLE).run("cat").failed(2, "several sheets", "--sheet");
    }

    @Test
    void findsTheTableBetweenATitleAndItsTotals() throws IOException {
        String body = row(text("Ana"), number("2", 0)).repeat(20_000);
        Decant decant = holding(
                false,
                row(text("Report"))
                        + row()
                        + row(text("name"), text("n"))
                        + body
                        + row(text("Total"), number("40000", 0)));
        Decant.Result result = decant.run("cat");
        assertThat(result.err()).contains("title row", "sums", "--lines 3..-2");
        assertThat(result.lines()).hasSize(20_001);
        assertThat(decant.output("cat", "--lines", "3..-2")).isEqualTo("name,n\n" + "Ana,2\n".repeat(20_000));
    }

    @Test
    void explainsADamagedWorkbook() throws IOException {
        holding(false, TABLE + "<row><c><v>1</c>").run("cat").failed(1, "workbook");
    }

    @Test
    void neverReadsAChangedNumberFromADamagedWorkbook() throws IOException {
        byte[] bytes = workbook(false, TABLE + row(number("7777", 0), text("Bo")));
        bytes[new String(bytes, ISO_8859_1).indexOf("7777")] = '1';

        Decant.in(folder).withStdin(bytes).run("cat").failed(1, "checksum");
    }

    @Test
    void joinsRunsOfTextAndPlacesCellsByTheirReference() throws IOException {
        String runs = "<is><r><t>東</t></r><r><rPr><b/></rPr><t>京 &amp; </t></r><rPh><t>とう</t></rPh></is>";

        assertThat(cells(false, "<c r=\"B1\" t=\"inlineStr\">" + runs + "</c>", "<c r=\"D1\"><v>-0.50</v></c>"))
                .isEqualTo(",東京 & ,,-0.5");
    }

    @Test
    void refusesAHugeCellBeforeItIsRead() throws IOException {
        holding(false, TABLE + row(number("2", 0), "<c><v>" + "x".repeat(3 << 20)))
                .run("cat", "--max-record-size", "1KiB")
                .failed(1, "line 3", "--max-record-size");
    }

    @Test
    void refusesARowPastTheLimit() {
        Decant decant = Decant.in(folder);
        decant.cat("note\nshort\n" + "x".repeat(2000) + "\n", "--out", "notes.xlsx")
                .succeeded();
        decant.run("cat", "notes.xlsx", "--max-record-size", "1KiB").failed(1, "line 3", "--max-record-size");
    }

    @Test
    void takesNoNumberForADate() throws IOException {
        assertThat(cells(false, number("2.5", 8), number("2.5", 9), number("2.5", 10), number("0.5", 11)))
                .isEqualTo("2.5,2.5,2.5,12:00:00");
    }

    @Test
    void refusesARowOrACellThatComesTwice() throws IOException {
        String cell = "<c r=\"A3\"><v>1</v></c>";
        holding(false, TABLE + row(cell, cell.replace('1', '2'))).run("cat").failed(1, "row 3", "two values");
        holding(false, TABLE + ("<row r=\"3\">" + cell + "</row>").repeat(2))
                .run("cat")
                .failed(1, "row 3 comes twice");
    }

    @Test
    void skipsARepeatedHeader() throws IOException {
        Decant.Result result = holding(false, TABLE + TABLE).run("cat");
        assertThat(result.lines()).containsExactly("id,name", "1,Ana", "1,Ana");
        assertThat(result.err()).contains("line 3", "comes again");
    }
}
