package dev.decant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each example on its sample, in a copy that {@code decant init} makes. */
class ExamplesTest {
    private Decant decant;
    private Path folder;

    @BeforeEach
    void start(@TempDir Path temporary) {
        folder = temporary;
        decant = Decant.in(folder);
    }

    @Test
    void bicimad() {
        runQuietly("bicimad");

        assertThat(decant.rows("SELECT count(*), count(DISTINCT trip), count_if(address LIKE '%Ñ%') FROM points"))
                .containsExactly("1976,257,49");
        assertThat(decant.rows("SELECT sum(trips) FROM minutes_by_age")).containsExactly("257");
        assertThat(decant.files()).anyMatch(file -> file.startsWith("warehouse/points/started_month=2019-06/"));
    }

    @Test
    void boba() {
        runQuietly("boba");

        // Of 26 shops, two are food trucks and one is in Sacramento.
        assertThat(decant.rows("SELECT city, shops FROM shops_by_city ORDER BY city"))
                .containsExactly("Fremont,2", "Oakland,10", "San Jose,11");
    }

    @Test
    void taxi() {
        runQuietly("taxi");

        assertThat(decant.rows("SELECT count(*) FROM trips")).containsExactly("1800");
        assertThat(decant.rows("FROM trips_on_day, longest_trip, quietest_zone"))
                .containsExactly("TAXI");
    }

    @Test
    void dailySftp() {
        runQuietly("daily-sftp");

        assertThat(decant.rows("SELECT order_date, sum(orders), string_agg(channel, ' ' ORDER BY channel)"
                        + " FROM sales_by_day GROUP BY 1 ORDER BY 1"))
                .containsExactly(
                        "2024-03-01,40,direct email search",
                        "2024-03-02,40,direct email search",
                        "2024-03-03,40,direct email search");
    }

    @Test
    void theBlankProjectRunsToo() {
        decant.run("init").succeeded();
        decant.run("run").succeeded();

        assertThat(decant.rows("FROM countries ORDER BY 1")).containsExactly("Portugal,1", "Spain,2");
    }

    @Test
    void initOverwritesNothing() {
        Path mine = decant.write("sample/index.html", "mine");

        decant.run("init", "bicimad").failed(2, "sample/index.html", "exists already");
        decant.run("init", "taxy").failed(2, "did you mean taxi?");

        assertThat(mine).hasContent("mine");
        assertThat(decant.files()).containsExactly("sample/index.html");
    }

    @Test
    void theCommittedSchemaIsCurrent() {
        assertThat(Path.of("../docs/decant.schema.json"))
                .as("regenerate it: ./decant init --schema > docs/decant.schema.json")
                .hasContent(decant.output("init", "--schema"));
    }

    private void runQuietly(String example) {
        decant.run("init", example).succeeded();
        List<String> before = decant.files();

        assertThat(decant.run("run").succeeded().err()).isEmpty();

        assertThat(decant.files())
                .filteredOn(file -> !file.startsWith(".decant/") && !file.startsWith("warehouse/"))
                .isEqualTo(before);
    }
}
