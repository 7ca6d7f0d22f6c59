package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWorkbooks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFFormulaEvaluator;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.ss.usermodel.FormulaError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the quick ways through a sheet to the XML parser, to the numbers that were typed, and to POI's own writer. */
class SheetPropertyTest {
    private static final String[] CELLS = {
        "<c><v>12.5</v></c>",
        "<c s=\"1\" x:y=\"a>b\"><v>45322</v></c>",
        "<c t=\"s\" s=\"0\"><v>1</v></c>",
        "<c t='s'><v>0</v></c>",
        "<c t=\"n\" s=\"3\"><v>7</v></c>",
        "<c t=\"b\"><v>1</v></c>",
        "<c s=\"2\"/>",
        "<c />",
        "<c><f>A1&amp;\"row>\"</f><v>3</v></c>",
        "<c t=\"str\"><f t=\"shared\" si=\"0\"/><v></v></c>",
        "<c t=\"e\"><v>#N/A</v></c>",
        "<c t=\"inlineStr\"><is><t xml:space=\"preserve\"> é\n_x0009_</t></is></c>",
        "<c t=\"inlineStr\"><is><t>a&lt;\r\nb</t></is></c>",
        "<c t=\"inlineStr\"><is><t>a</t><rPh><t>b</t></rPh></is></c>",
        "<c t=\"str\"><v><![CDATA[</row><row><c><v>9</v></c></row>]]></v></c>",
        "<!-- </row><row><c><v>9</v></c></row> --><c><v>1</v></c>",
        "\n  <c>\n<v> 4 </v></c>"
    };
    private static final String[] ROW_ENDS = {"</row>", "</row>", "</row>\r\n", "</row >", "</row><row/>"};

    @TempDir
    Path folder;

    private Decant.Result cat(byte[] workbook) {
        return Decant.in(folder).withStdin(workbook).run("cat", "--no-header", "--all-rows");
    }

    /** Only the parser reads UTF-16. */
    @Test
    void rowsInAnyMixOfFormsAreWhatTheParserMakesOfThem() throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 20_000; row++) {
            rows.append("<row spans=\"1:3\"><c><v>").append(row).append("</v></c>");
            rows.append(CELLS[random.nextInt(CELLS.length)]).append(CELLS[random.nextInt(CELLS.length)]);
            rows.append(ROW_ENDS[random.nextInt(ROW_ENDS.length)]);
        }
        String parsed =
                cat(TestWorkbooks.xlsx(rows.toString(), UTF_16)).succeeded().out();
        assertThat(parsed).contains("\n19999,");
        assertThat(cat(TestWorkbooks.xlsx(rows.toString(), UTF_8)).out()).isEqualTo(parsed);
    }

    @Test
    void aDoubleThatWasPrintedInFullIsTheNumberThatWasTyped() throws IOException {
        Random random = new Random(2);
        List<String> typed = new ArrayList<>(List.of("c1"));
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 20_000; row++) {
            long digits = random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(15));
            BigDecimal number = BigDecimal.valueOf(digits, random.nextInt(12));
            BigDecimal printed = new BigDecimal(number.doubleValue()).round(new MathContext(16 + row % 2));
            typed.add(number.stripTrailingZeros().toPlainString());
            rows.append("<row><c><v>").append(printed.toPlainString()).append("</v></c></row>");
        }
        // No double prints so, and thus each digit is meant.
        typed.add("0.30000000000000001");
        rows.append("<row><c><v>0.30000000000000001</v></c></row>");
        List<String> read =
                cat(TestWorkbooks.xlsx(rows.toString(), UTF_8)).succeeded().lines();
        assertThat(read).hasSameSizeAs(typed);
        for (int line = 1; line < typed.size(); line++) {
            assertThat(new BigDecimal(read.get(line))).isEqualByComparingTo(typed.get(line));
        }
    }

    @Test
    void anOldWorkbookHasItsTextsAndResultsEvenIfItIsProtected() throws IOException {
        Random random = new Random(3);
        List<String> lines = new ArrayList<>(List.of("c1,c2,c3"));
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            HSSFSheet sheet = book.createSheet();
            for (int number = 0; number < 500; number++) {
                // The table of texts goes on over many records, which split some of them.
                String text = (random.nextBoolean() ? "é" : "東").repeat(random.nextInt(300)) + number;
                HSSFRow row = sheet.createRow(number);
                row.createCell(0).setCellValue(text);
                row.createCell(1).setCellValue(number + 0.25);
                row.createCell(2).setCellFormula("A" + (number + 1) + "&\"!\"");
                lines.add(text + "," + number + ".25," + text + "!");
            }
            HSSFFormulaEvaluator.evaluateAllFormulaCells(book);
            assertThat(cat(saved(book, null)).lines()).isEqualTo(lines);
            assertThat(cat(saved(book, Decryptor.DEFAULT_PASSWORD)).lines()).isEqualTo(lines);
            cat(saved(book, "secret")).failed(1, "password");
        }
    }

    private static byte[] saved(HSSFWorkbook book, String password) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Biff8EncryptionKey.setCurrentUserPassword(password);
        try {
            book.write(bytes);
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        return bytes.toByteArray();
    }

    /** Past 7 MB, the container lists its table in sectors of their own; below 4 KB, it packs the stream. */
    @Test
    void anOldWorkbookMayLieInAContainerOfAnySize() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            HSSFRow row = book.createSheet().createRow(0);
            HSSFRichTextString styled = new HSSFRichTextString("tea");
            styled.applyFont(0, 1, book.createFont());
            row.createCell(0).setCellValue(styled);
            row.createCell(1).setCellValue("jam");
            row.createCell(2).setCellErrorValue(FormulaError.DIV0);
            row.createCell(3).setCellFormula("1>0");
            row.createCell(4).setCellFormula("NA()");
            HSSFFormulaEvaluator.evaluateAllFormulaCells(book);
            byte[] records = book.getBytes();

            for (int size : new int[] {records.length, 8 << 20}) {
                assertThat(cat(TestWorkbooks.xls(Arrays.copyOf(records, size))).lines())
                        .endsWith("tea,jam,#DIV/0!,true,#N/A");
            }
        }
    }
}
