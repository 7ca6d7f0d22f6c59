package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects that earlier versions wrote must stay usable. The scripts in {@code projects/} show how. */
class FormatTest {
    private Path folder;
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException, URISyntaxException {
        copyProject("format-1", temporary.resolve("project"));
    }

    private void copyProject(String name, Path to) throws IOException, URISyntaxException {
        folder = to;
        decant = Decant.in(folder);
        WarehouseFiles.copyProject(name, folder);
    }

    @Test
    void aProjectOfFormatOneIsUpToDate() {
        String status = decant.output("status");
        decant.output("run");
        assertThat(decant.output("status")).isEqualTo(status);
        assertThat(decant.rows("FROM shop.sales ORDER BY id"))
                .containsExactly("1,2024-01-31,1234.5,sales-1.csv", "2,2024-02-01,7.25,sales-1.csv");
        assertThat(decant.rows("SELECT input, line FROM shop.sales__rejects")).containsExactly("sales-1.csv,4");
        assertThat(decant.rows("FROM stock ORDER BY sku")).containsExactly("007,5", "008,2");
        assertThat(decant.rows("FROM total")).containsExactly("1241.75");
    }

    @Test
    void aProjectOfFormatOneTakesMoreInputsAndRemembersHowToReadThem() throws IOException {
        decant.write("sales-2.csv", "id;day;amount\n3;05/03/2024;1.000\n");
        decant.write("stock.json", "{\"sku\": \"008\", \"count\": 0}");
        decant.output("run");
        assertThat(decant.rows("SELECT day FROM shop.sales WHERE amount = 1000"))
                .containsExactly("2024-03-05");
        assertThat(decant.rows("FROM stock ORDER BY sku")).containsExactly("007,5", "008,0");
        assertThat(decant.rows("FROM total")).containsExactly("2241.75");
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void theInputsOfFormatOneMayGrowAndMove() throws IOException {
        Path sales = folder.resolve("sales-1.csv");
        Files.setLastModifiedTime(Files.move(sales, folder.resolve("sales-0.csv")), FileTime.fromMillis(0));
        decant.write("stock.json", Files.readString(folder.resolve("stock.json")) + "{\"sku\": \"009\", \"count\": 1}");
        decant.output("run");

        assertThat(decant.rows("SELECT id, input FROM shop.sales ORDER BY id"))
                .containsExactly("1,sales-0.csv", "2,sales-0.csv");
        assertThat(decant.rows("FROM stock ORDER BY sku")).containsExactly("007,5", "008,2", "009,1");
    }

    /** That project has a table made by {@code --sql PIVOT}, which was recorded as -1 rows, and one in a folder. */
    @Test
    void aPivotAndAFolderOfFormatOneLoadOn() throws IOException, URISyntaxException {
        copyProject("format-1-more", folder.resolveSibling("more"));
        decant.write("in/a.csv", "id,k,v\n1,a,1\n1,b,2\n2,a,3\n");

        decant.load("pivoted", "in", "--sql", "PIVOT input ON k USING sum(v)").succeeded();
        decant.load("t", "in", "--to", "lake", "--mode", "sync").succeeded();

        assertThat(decant.rows("FROM pivoted ORDER BY id")).containsExactly("1,1,2", "2,3,");
        assertThat(decant.rows("SELECT v FROM '" + folder + "/lake/t/*.parquet'"))
                .containsExactly("1", "2", "3");
    }

    /** There, {@code orders} has a JSON array, and {@code trips} a list of structs and a map from Parquet. */
    @Test
    void theArraysAndNestedParquetOfFormatOneLoadOn() throws IOException, URISyntaxException {
        copyProject("format-1-nested", folder.resolveSibling("nested"));
        String orders = "SELECT id, typeof(tags), tags ->> 0, json_array_length(tags) FROM orders ORDER BY id";
        String trips = "SELECT id, stops[1].n, stops[1].name, fares['day'] FROM trips ORDER BY id";
        decant.output("run");
        assertThat(decant.rows(orders)).containsExactly("1,JSON,gift,2", "2,JSON,,0");
        assertThat(decant.rows(trips)).containsExactly("1,7,Sol,2");

        decant.write(
                "orders-2.json", "{\"id\": 2, \"tags\": [\"late\"]} {\"id\": 3, \"tags\": [7], \"sizes\": [1, 2]}");
        String wider = "SELECT 2 AS id, [{'n': 3000000000, 'open': true}] AS stops, MAP {'day': 2.5::double} AS fares";
        decant.output("sql", wider, "--out", "trips-2.parquet");
        decant.output("run");

        assertThat(decant.rows(orders)).containsExactly("1,JSON,gift,2", "2,JSON,late,1", "3,JSON,7,1");
        assertThat(decant.rows("SELECT typeof(sizes), sizes[2] FROM orders WHERE id = 3"))
                .containsExactly("BIGINT[],2");
        assertThat(decant.rows(trips)).containsExactly("1,7,Sol,2.0", "2,3000000000,,2.5");
        assertThat(decant.rows("SELECT stops[1].open FROM trips ORDER BY id"))
                .hasSize(2)
                .endsWith("true");
        WarehouseFiles.assertTidy(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1", "format-2"})
    void whatAnOlderFormatHeldIsVersionOneBeforeAndAfterTheUpgrade(String project)
            throws IOException, URISyntaxException {
        copyProject(project, folder.resolveSibling("older"));
        byte[] catalog = Files.readAllBytes(folder.resolve(".decant/catalog.db"));
        String versions = decant.output("status", "shop.sales", "--show", "versions");
        String inputs = decant.output("status", "shop.sales", "--show", "inputs");
        String sales = decant.output("sql", "FROM shop.sales, shop.sales__rejects", "--as-of", "shop.sales=1");
        decant.run("diff", "shop.sales").failed(2, "no version before");
        assertThat(versions).contains("\n1,").endsWith(",sync,2,2,0,0\n");
        assertThat(sales.lines()).hasSize(3);
        assertThat(folder.resolve(".decant/catalog.db")).hasBinaryContent(catalog);

        decant.write("sales-1.csv", "id;day;amount\n3;05/03/2024;1.000\n");
        decant.output("run");
        assertThat(decant.output("status", "shop.sales", "--show", "versions")).startsWith(versions);
        assertThat(decant.rows("FROM total")).containsExactly("1000.0");
        decant.output("undo", "shop.sales");

        assertThat(decant.output("sql", "FROM shop.sales, shop.sales__rejects")).isEqualTo(sales);
        assertThat(decant.output("status", "shop.sales", "--show", "inputs")).isEqualTo(inputs);
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        Path catalog = folder.resolve(".decant/catalog.db");
        byte[] bytes = Files.readAllBytes(catalog);
        // The last byte of user_version in SQLite's header.
        bytes[63] = 99;
        Files.write(catalog, bytes);
        decant.run("run").failed(2, "format 99", "newer");
        decant.run("sql", "FROM stock").failed(2, "format 99");
        assertThat(catalog).hasBinaryContent(bytes);
    }
}
