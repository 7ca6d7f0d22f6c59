package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables with totals, footers, units and other tables around them. In the short cases, a bar ends a line. */
class ReadTitlesAndTotalsTest {
    private static final String TABLE = "id,name,amount\n1,Ana,2.5\n2,Bo,4\n3,Cy,7\n";

    @TempDir
    Path folder;

    private Decant.Result cat(String text, String... options) {
        return Decant.in(folder).cat(text.replace('|', '\n'), options);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item,amount|tea,4.5|milk,2|bread,7|Total,13.5",
                "item,amount|tea,4.55|milk,102|bread,7|Yhteensä,113.55",
                "item,n,amount|tea,1,10|milk,4,20|jam,2,5|合計,7,35",
                "item,n|a,31|b,4|c,15|d,92|e,65|Итого,207",
                "item,amount|tea,10|milk,20|Grand total:,30",
                "k;n|a;1,5|b;1.000|c;2|;1.003,50",
                "id,name,n|1,a,10|2,b,20|3,c,40|Razem,,70",
                "item,n,price|tea,120,2|milk,31,4|bread,7,3|Total,158,3",
                "day,change|2024-01-01,\"$1,200.50\"|2024-01-02,(200.25)|2024-01-03,$3|Net,\"$1,003.25\""
            })
    void leavesOutALastRowOfSums(String rows) {
        int lines = rows.split("\\|").length;
        Decant.Result result = cat(rows).succeeded();
        assertThat(result.lines()).hasSize(lines - 1);
        assertThat(result.err()).contains("line " + lines, "sums", "--lines ..-2");
        assertThat(cat(rows, "--all-rows").lines()).hasSize(lines);
        assertThat(cat(rows, "--lines", "..-2").err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "firm,sales|Shell,380|BP,240|Total,263",
                "k,n|a,1|b,2|c,3",
                "day,text,amount|2024-01-02,Rent,-500|2024-01-13,Pay,2000|,Balance transfer,70",
                "k,n|a,100|b,200|c,300",
                "item,n,cost|tea,2,10|milk,3,15|jam,5,25",
                "id,name,n|1,a,1.5|2,b,3|3,,4.5",
                "kind,n|in,120|out,31|in,7|out,158",
                "day,n|2024-01-01,120|2024-01-02,31|2024-01-03,7|2024-01-04,158",
                "k,n|Total Energies,1|b,3|,5",
                "name,age,city|Ann,3,Rome|Zoe,,",
                "name,age|Ann,unknown|Bo,3|Cy,4"
            })
    void keepsRowsOfDataInSilence(String rows) {
        Decant.Result result = cat(rows).succeeded();
        assertThat(result.lines()).hasSameSizeAs(rows.split("\\|"));
        assertThat(result.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,n|a,10|b,20|c,40|Razem,70",
                "k,n|Total,3|a,1|b,2",
                "k,n|a,120|b,31|c,7|d,158",
                "entry,amount|rent,820.50|water,31.25|transfer,851.75",
                "item,n,cost|tea,2,10|milk,3,15|jam,4,20|oil,9,45",
                "firm,n|Shell,1|BP,2|Total Energies,3",
                "id,n|1,1|2,2|X3,3",
                "stars,votes|1,2|2,1|3,3|none,6",
                "answer,share|a,20|b,12|c,9|d,5|e,4|other,50",
                "day,text,amount,left|2024-01-02,Rent,-500,1000|2024-01-13,Pay,2000,3000|,Closing balance,,3000",
                "day,text,amount|2024-01-02,Miete,-500|2024-01-13,Lohn,2000|Endsaldo,,3000",
                "k,n|a,1|b,3|Total,4|Average,2",
                "k,n|a,1|b,3|Subtotal,4|c,5|d,2|Subtotal,7",
                "k,n|a,11|b,32|Nord,43|c,55|d,27|Süd,82|Alle,125",
                "k,share|a,33.3|b,33.3|c,33.3|Total,100",
                "name|ann|bo||(2 rows affected)",
                "name|ann|bo|(2 rows)",
                TABLE + "|Source: the till,,",
                TABLE + "|sku,colour,price|A,red,1.5"
            })
    void stopsAtARowThatMayBeNoData(String rows) {
        cat(rows).failed(1, "--lines", "--all-rows");
        assertThat(cat(rows, "--all-rows").lines())
                .hasSameSizeAs(rows.replace('|', '\n').split("\n+"));
    }

    @Test
    void addsUpALongTableAndStopsWhereItCannot() {
        for (int rows : new int[] {201, 30_000, 600_000}) {
            Random random = new Random(rows);
            StringBuilder text = new StringBuilder("item,amount\n");
            long sum = 0;
            for (int row = 0; row < rows; row++) {
                int amount = random.nextInt(1000);
                sum += amount;
                text.append("article ").append(row).append(',').append(amount).append('\n');
            }
            Decant.Result result = cat(text + "Razem," + sum + "\n\n");
            assertThat(result.err()).contains("line " + (rows + 2), "--lines ..-3");
            if (rows < 600_000) {
                assertThat(result.succeeded().out()).isEqualTo(text.toString());
                assertThat(cat(text + "Razem," + (sum + 1_000_000)).lines()).hasSize(rows + 2);
            } else {
                result.failed(1, "may hold the sums");
                cat(text + "refund,-" + sum + "\nTotal,0\n").failed(1, "may hold the sums");
            }
        }
    }

    @Test
    void findsASecondTableFarDown() {
        cat(TABLE + "4,Di,1\n".repeat(50_000) + "\nStock,,\nsku,colour,price\n" + "7,red,2\n".repeat(50))
                .failed(1, "line 50007", "second table");
    }

    @Test
    void takesNoFirstTableForTitles() {
        cat("name,n|a,1|b,2||day,payee,note,amount|" + "1,Shop,x,2|".repeat(9)).failed(1, "line 5");
    }

    @Test
    void findsTheTableInABanksExport() {
        String export = "Konto;DE00 1234|Zeitraum;01.01.2024 - 31.01.2024|Saldo;1.000,00||Tag;Text;Betrag;Währung|"
                + "02.01.2024;Miete;-500,00;EUR|05.01.2024;Lohn;2.000,50;EUR|Endsaldo;2.500,50|";
        cat(export).failed(1, "line 8", "footer", "--lines 5..-2");
        assertThat(cat(export, "--lines", "5..-2").lines())
                .hasSize(3)
                .startsWith("Tag,Text,Betrag,Währung", "02.01.2024,Miete,\"-500,00\",EUR");
    }

    @Test
    void countsLinesFromTheEnd() {
        String rows = TABLE + "4,Di,1\n".repeat(60_000);
        cat(rows + "\n(60003 rows affected)\n").failed(1, "footer", "--lines ..-2");
        assertThat(cat(rows + "\n(60003 rows affected)\n", "--lines", "..-2").out())
                .isEqualTo(rows);
        assertThat(cat("x\r\n" + TABLE + "y\rz", "--lines", "2..-3").out()).isEqualTo(TABLE);
        assertThat(cat("{\"a\":1}\n{\"a\":", "--lines", "..-2").out()).isEqualTo("a\n1\n");
        cat(TABLE, "--lines", "..-2,9").failed(2, "--lines");
    }

    @Test
    void skipsCommentsButNoLineOfACell() {
        Decant.Result result = cat("# a, \"b|id,note|# c|1,\"x|# kept\"|2,5\" nail|#3,y|", "--comment", "#");
        assertThat(result.out()).isEqualTo("id,note\n1,\"x\n# kept\"\n2,\"5\"\" nail\"\n");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void padsShortRowsWhenAsked() {
        String stops = "id,name,zone,parent|1,North|2,South,3|3,East,1,2|4,West|";
        assertThat(cat(stops).failed(1, "line 2", "--pad-rows").err()).doesNotContain("footer");
        assertThat(cat(stops, "--pad-rows").lines())
                .containsExactly("id,name,zone,parent", "1,North,,", "2,South,3,", "3,East,1,2", "4,West,,");
        cat(stops + "5,a,b,c,d|", "--pad-rows").failed(1, "5 cells");
    }

    @Test
    void joinsAHeaderOfTwoRows() {
        for (String title : new String[] {"", "Sales report,,,,||"}) {
            String groups = title + ",2023,,2024,|region,Q1,Q2,Q1,Q2|North,1,2,3,4|South,5,6,7,9|";
            cat(groups).failed(1, "--header-rows 2");
            assertThat(cat(groups, "--header-rows", "2").lines())
                    .containsExactly("region,2023 Q1,2023 Q2,2024 Q1,2024 Q2", "North,1,2,3,4", "South,5,6,7,9");
        }
        String units = "day,heat,wind|,°C,m/s|1,20.5,3|2,19,4|";
        assertThat(cat(units).failed(1, "line 2", "--header-rows 2").err()).doesNotContain("warning");
        assertThat(cat(units + units, "--header-rows", "2").lines())
                .containsExactly("day,heat °C,wind m/s", "1,20.5,3", "2,19,4", "1,20.5,3", "2,19,4");
        assertThat(cat(units, "--header-rows", "1").lines()).hasSize(4);
    }

    @Test
    void aStrayRowGetsOneWarning() {
        Decant decant = Decant.in(folder);
        decant.write("a.csv", "a,b,c,d\n" + "1,2,3,4\n".repeat(9) + "w,x,y,z\n" + "5,6,7,8\n".repeat(9));
        assertThat(decant.run("load", "t", "a.csv").err())
                .containsOnlyOnce("line 11")
                .contains("3 more columns");
    }
}
