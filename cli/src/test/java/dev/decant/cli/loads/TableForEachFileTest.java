package dev.decant.cli.loads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class TableForEachFileTest extends CommandTest {
    private static byte[] zip(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int index = 0; index < namesAndTexts.length; index += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[index]));
                zip.write(namesAndTexts[index + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void makesATableOfEachMemberOfAnArchive() throws IOException {
        decant.write(
                "feed.zip",
                zip("stops.txt", "id,name\n1,North\n", "in/Trips [new].txt", "trip\n7\n8\n", "README.md", "Hi"));
        decant.output("load", "gtfs.*", "feed.zip");
        decant.output("load", "gtfs.*", "feed.zip");
        assertThat(decant.rows("SELECT name, trip FROM gtfs.stops, gtfs.trips__new_ ORDER BY 2"))
                .containsExactly("North,7", "North,8");
        decant.write("twins.zip", zip("a.csv", "n\n1\n", "old/a.csv", "n\n2\n"));
        decant.run("load", "t.*", "twins.zip").failed(2, "old/a.csv", "t.a");
        decant.withStdin(zip("a.csv", "n\n1\n")).run("load", "t.*", "-").failed(2, "pipe");
    }

    @Test
    void makesATableOfEachFileOfAFolder() {
        decant.write("in/customers.csv", "id,name\n1,Ann\n");
        decant.write("in/pay[1].v2.json", "{\"amount\":5}\n");
        decant.write("decant.yaml", "tables:\n  shop.*: {from: in}\n");
        decant.output("run");
        decant.write("in/customers.csv", "id,name\n1,Ann\n2,Bo\n");
        decant.output("run");
        assertThat(decant.rows("SELECT name, amount FROM shop.customers, shop.pay_1__v2 ORDER BY 1"))
                .containsExactly("Ann,5", "Bo,5");
    }

    @Test
    void makesATableOfEachVisibleSheet() throws IOException {
        try (InputStream bytes = getClass().getResourceAsStream("/workbooks/months.ods")) {
            decant.write("months.ods", bytes.readAllBytes());
        }
        decant.output("load", "m.*", "months.ods", "--sheet", "2024*");
        assertThat(decant.rows("SELECT count(*) FROM (SHOW ALL TABLES) WHERE schema = 'm'"))
                .containsExactly("2");
    }
}
