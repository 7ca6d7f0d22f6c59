package dev.decant.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projects that earlier versions wrote must stay usable. {@code projects/write.sh} made each. */
class FormatTest {
    private Path folder;
    private Decant decant;

    @BeforeEach
    void copyProject(@TempDir Path temporary) throws IOException, URISyntaxException {
        folder = temporary.resolve("project");
        decant = Decant.in(folder);
        Path original = Path.of(requireNonNull(FormatTest.class.getResource("/projects/format-1"))
                .toURI());
        try (Stream<Path> paths = Files.walk(original)) {
            for (Path path : paths.toList()) {
                Files.copy(path, folder.resolve(original.relativize(path).toString()));
            }
        }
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
