package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWorkbooks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks that xlwt and LibreOffice wrote, as {@code workbooks/make.py} told them to. */
class ReadWorkbooksTest {
    private static final String ORDERS = """
            id,zip,name,price,day,sent,opens,paid,same,again
            1,01220,Zoë  & <Ana>,1.1,2024-01-31,2024-01-31 08:30:00,18:00:00,true,7,7
            2,28004,"two
            ""lines""\",0.3,1999-12-31,2024-02-29 23:59:59,06:05:04,false,,
            3,00501,東京,-1234567.25,,2024-03-01 12:00:00,12:00:00,true,7,7
            """;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders.xlsx", "orders.xls", "orders.ods", "orders-xlwt.xls"})
    void loadsAsItsCsvDoesUnderAnyName(String name) throws IOException {
        decant.write("book.xlsx", TestWorkbooks.saved(name));
        decant.write("orders.csv", ORDERS);
        Decant.Result result = decant.run("cat", "book.xlsx").succeeded();
        assertThat(result.out()).isEqualTo(ORDERS);
        assertThat(result.err()).isEmpty();
        decant.output("load", "book", "book.xlsx");
        decant.output("load", "csv", "orders.csv");
        assertThat(decant.rows("FROM book")).isEqualTo(decant.rows("FROM csv"));
        assertThat(decant.rows("DESCRIBE book")).isEqualTo(decant.rows("DESCRIBE csv"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"months.xlsx", "months.xls", "months.ods"})
    void stacksTheSheetsThatAGlobNames(String name) throws IOException {
        decant.write(name, TestWorkbooks.saved(name));
        decant.run("load", "t", name).failed(2, "several sheets", "--sheet");
        assertThat(decant.run("load", "t", name, "--sheet", "2024-*", "--tag", "sheet")
                        .succeeded()
                        .err())
                .contains("2024-02, line 5", "sums");
        assertThat(decant.rows("SELECT sheet, count(*), sum(amount) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly("2024-01,3,158.5", "2024-02,3,114.25");
        decant.run("cat", name, "--sheet", "Plan").failed(1, "--header-rows 2");
        assertThat(decant.output("cat", name, "--sheet", "Plan", "--header-rows", "2"))
                .isEqualTo("region,North Q1,North Q2,South Q1,South Q2\ntea,5,8,2,9\njam,4,1,7,3\n");
        decant.run("cat", name, "--sheet", "*", "--header").failed(1, "Plan", "another table");
    }

    @Test
    void aFormulaThatWasNeverComputedIsABadRow() throws IOException {
        decant.write("a.xls", TestWorkbooks.saved("months-xlwt.xls"));
        decant.run("cat", "a.xls", "--sheet", "2024-01").failed(1, "line 5", "no saved result");
        decant.output("load", "t", "a.xls", "--sheet", "2024-*", "--max-rejects", "2");
        assertThat(decant.rows("SELECT line, reason LIKE '%2024-02%' FROM t__rejects"))
                .containsExactly("5,false", "5,true");
    }

    @Test
    void refusesAnOldWorkbookThatIsCutOffOrTooLarge() throws IOException {
        byte[] whole = TestWorkbooks.saved("orders.xls");
        decant.write("cut.xls", Arrays.copyOf(whole, whole.length / 2));
        decant.run("cat", "cut.xls").failed(1, "cannot be read as a workbook");
        decant.write("a.xls", whole);
        decant.run("cat", "a.xls", "--max-record-size", "2KiB").failed(1, "--max-record-size");
    }

    @Test
    void refusesCountsThatWouldExpandWithoutBound() throws IOException {
        String cell = "<table-cell value-type='float' value='1' number-columns-repeated='%d'/>";
        ods("<table-row number-rows-repeated='2000000000'>" + cell.formatted(2) + "</table-row>")
                .failed(1, "limits");
        ods("<table-row>" + cell.formatted(2_000_000_000) + "</table-row>").failed(1, "last column");
        ods("<table-row><table-cell><p><s c='2000000000'/></p></table-cell></table-row>")
                .failed(1, "--max-record-size");
        ods("<table-row><table-cell><p>n</p></table-cell></table-row><table-row><table-cell formula='of:=1'/></table-row>")
                .failed(1, "no saved result");
    }

    private Decant.Result ods(String rows) throws IOException {
        decant.write("a.ods", TestWorkbooks.ods(rows));
        return decant.run("cat", "a.ods");
    }

    @Test
    void readsAnHtmlTableThatIsSavedAsAWorkbook() {
        String page = "<html><body><table><tr><td><table><tr><th colspan=3>Stock<tr><th>shop<th>item<th>n"
                + "<tr><td rowspan=2>A&amp;B<td> <b>green</b>\n tea<td x:num='1.256'>1.3<tr><td>jam<td>007</table></table>";
        decant.write("a.xls", page);
        assertThat(decant.output("cat", "a.xls")).isEqualTo("shop,item,n\nA&B,green tea,1.256\n,jam,007\n");
        decant.write("a.csv", page);
        decant.run("cat", "a.csv").failed(1, "HTML", "--format html");
        decant.write("cut.xls", page.substring(0, page.indexOf("007")));
        decant.run("cat", "cut.xls").failed(1, "middle of a table");
        decant.write("none.xls", "<html>Please log in</html>");
        decant.run("cat", "none.xls").failed(1, "no table");
    }

    @Test
    void takesFromAPageTheNumbersThatItShowsRounded() {
        decant.write("a.xls", """
<table><tr><th>shown<tr><td x:num='1234.56'>1,235<tr><td sdval='0.125'>13%<tr><td x:num='0'>-
<tr><td x:num='123456789012'>1.23E+11<tr><td x:num='45322'>31.01.2024<tr><td x:num='45296'>5-Jan
<tr><td sdval='501'>00501<tr><td><comment>ask Bo</comment>tea</table>""");

        assertThat(decant.run("cat", "a.xls", "--header", "--all-rows").lines())
                .containsExactly(
                        "shown", "1234.56", "0.125", "0", "123456789012", "31.01.2024", "5-Jan", "00501", "tea");
    }

    @Test
    void namesAWorkbookThatWasSavedAsXml() {
        decant.write(
                "a.xls",
                "<?xml version='1.0'?><Workbook><Worksheet><Table><Row/><Row/></Table></Worksheet></Workbook>");

        decant.run("cat", "a.xls").failed(1, "saved as XML", ".xlsx");
    }

    @Test
    void followsNoLoopInAnOldWorkbooksContainer() {
        byte[] bytes = TestWorkbooks.saved("orders-xlwt.xls");
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        // The header says where the table of next sectors lies. The stream starts at the first sector.
        int table = 512 * (1 + file.getInt(0x4C));
        file.putInt(table + Integer.BYTES, 0);
        decant.write("a.xls", bytes);

        decant.run("cat", "a.xls").failed(1, "damaged");
    }
}
