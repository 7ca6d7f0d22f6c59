package dev.decant.cli.models;

import static dev.decant.cli.models.Shop.deletion;
import static dev.decant.cli.models.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.models.Shop.Model;
import dev.decant.load.model.ModelPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IncrementalModelTest {
    private static final String DAILY = "SELECT day AS k, sum(amount) AS total FROM orders GROUP BY day";

    @TempDir
    Path folder;

    @Test
    void eachKindOfQueryRunsInPartOrSaysWhyNot() throws IOException {
        List<Model> models = Shop.allModels();
        Shop shop = new Shop(folder, models, "");
        shop.run();
        shop.orders(order(2, "2024-02-02", 2, 70), deletion(3), order(7, "2024-01-30", 0, 99), order(8, "", 1, 21));
        List<String> said = shop.run().lines().toList();

        assertThat(shop.wrongModels()).isEmpty();
        assertThat(models)
                .allSatisfy(model -> assertThat(said)
                        .filteredOn(line -> line.startsWith(model.name() + ": "))
                        .singleElement()
                        .asString()
                        .contains(model.outcome().equals("part") ? "(recomputed" : model.outcome()));
    }

    /** {@code scripts/model-test} tries more histories. */
    @ParameterizedTest
    @MethodSource("seeds")
    void equalsItsFullRebuildAfterRandomLoadsMergesDeletesAndUndos(int seed) throws IOException {
        Random random = new Random(seed);
        List<Model> models = new ArrayList<>(Shop.allModels());
        models.removeIf(model -> !model.outcome().equals("part"));
        Collections.shuffle(models, random);
        models.subList(3, models.size()).clear();
        models.add(new Model(
                "second",
                "part",
                "SELECT k, count(*) AS n FROM " + models.get(0).name() + " GROUP BY k"));
        Shop shop = new Shop(
                folder, models, List.of("", "cluster: k", "partition: k").get(seed % 3));
        StringBuilder history = new StringBuilder(shop.run());
        for (int step = 0; step < 12; step++) {
            history.append(change(shop, models, random));
            if (random.nextInt(4) > 0 || step == 11) {
                history.append(shop.run());
                assertThat(shop.wrongModels()).as(history.toString()).isEmpty();
            }
        }
        assertThat(history).contains("(recomputed");
    }

    static IntStream seeds() {
        int first = Integer.parseInt(System.getenv().getOrDefault("DECANT_LOAD_SEED", "0"));
        int loads = Integer.parseInt(System.getenv().getOrDefault("DECANT_LOADS", "0"));
        return IntStream.range(first, first + Math.max(1, loads / 240));
    }

    private static String change(Shop shop, List<Model> models, Random random) throws IOException {
        Supplier<String> day = () -> random.nextInt(12) == 0
                ? ""
                : LocalDate.of(2024, 1, 28).plusDays(random.nextInt(10)).toString();
        int kind = random.nextInt(10);
        if (kind == 0) {
            shop.decant.write("shops.csv", "id,name\n1,east\n" + (2 + random.nextInt(2)) + ",low\n");
            return shop.run("shops");
        }
        if (kind == 1) {
            return shop.decant
                            .run(
                                    "undo",
                                    models.get(random.nextInt(models.size())).name())
                            .err() + "undo of a model\n";
        }
        if (kind < 4) {
            shop.refunds(random.nextInt(3), day.get() + "," + random.nextInt(99), day.get() + "," + random.nextInt(99));
            return shop.run("refunds");
        }
        Path file = shop.orders(random.ints(1, 14)
                .distinct()
                .limit(1 + random.nextInt(4))
                .mapToObj(id -> id > 1 && random.nextInt(4) == 0
                        ? deletion(id)
                        : order(id, day.get(), random.nextInt(4), random.nextInt(99)))
                .toArray(String[]::new));
        if (kind > 5) {
            return shop.run("orders");
        }
        String said = kind == 4 ? shop.run() : shop.run("orders");
        Files.delete(file);
        return said + shop.decant.run("undo", "orders").err() + "undo of orders\n";
    }

    @Test
    void recomputesOnlyTheDaysWhoseRowsHaveChanged() {
        Shop shop = shopOf(DAILY);
        shop.orders(order(6, "2024-03-01", 1, 1));
        assertThat(shop.run()).contains("m: loaded 1 row (recomputed 1 value of k)");
        // The order moves to another day, and its part is written anew with all the others.
        shop.orders(order(4, "2024-01-30", 2, 80));
        assertThat(shop.run()).contains("m: loaded 1 row (recomputed 2 values of k)");
        assertThat(shop.decant.output("status", "m", "--show", "runs"))
                .contains("table orders changed; recomputed 2 values of k");
        // The model does not read the shop.
        shop.orders(order(1, "2024-01-30", 2, 10));
        assertThat(shop.run()).contains("orders: loaded", "m: up to date");
        assertThat(shop.wrongModels()).isEmpty();
    }

    @Test
    void aTableThatOnlyGrowsNeedsNoKeptVersionAndOthersDo() {
        Shop shop = shopOf(DAILY);
        for (int id = 10; id < 14; id++) {
            shop.orders(order(id, "2024-03-" + id, 1, 1));
            shop.run("orders");
        }
        assertThat(shop.run()).contains("(recomputed 4 values of k)");
        for (int id = 10; id < 14; id++) {
            shop.orders(deletion(id));
            shop.run("orders");
        }
        assertThat(shop.run()).contains("ran in full, since the version of orders that it last read is not kept");
        assertThat(shop.wrongModels()).isEmpty();
    }

    @Test
    void aTableOfNamesMakesAFullRunOnlyIfItsRowsDiffer() {
        Shop shop = shopOf("SELECT day AS k, name FROM orders JOIN shops ON shop = shops.id");
        shop.decant.write("shops.csv", "id,name\n2,west\n1,east\n");
        assertThat(shop.run()).contains("shops: loaded", "m: up to date");
        shop.decant.write("shops.csv", "id,name\n1,north\n2,west\n");
        assertThat(shop.run()).contains("ran in full, since k cannot be followed to shops through a join");
        assertThat(shop.wrongModels()).isEmpty();
    }

    @Test
    void newSqlOrVariablesOrColumnsMakeAFullRun() {
        Decant decant = Decant.in(folder).withTerminalForErrors();
        String sql = "CREATE MACRO scaled(x) AS x * $by::INT; SELECT *, scaled(v) AS w FROM t";
        decant.withStdin("k,v\n1,1\n2,2\n").output("load", "t", "-");
        decant.output("load", "m", "--sql", sql, "--incremental", "K", "--var", "by=2");
        decant.withStdin("k,v\n3,3\n").output("load", "t", "-");
        decant.output("load", "m", "--sql", sql, "--incremental", "K", "--var", "by=10");
        assertThat(decant.rows("SELECT w FROM m")).containsExactly("10", "20", "30");

        String[] again = {"--sql", sql, "--incremental", "k", "--var", "by=10"};
        decant.withStdin("k,v\n3,4\n").output("load", "t", "-");
        assertThat(decant.load("m", again).err()).contains("recomputed 1 value");
        decant.withStdin("k,v\n4,0.5\n").output("load", "t", "-");
        assertThat(decant.load("m", again).err()).contains("the columns of t have changed");
        assertThat(decant.rows("SELECT w FROM m")).containsExactly("10.0", "20.0", "30.0", "40.0", "5.0");
    }

    @Test
    void aSmallEditOfALargePartIsFoundAmongManyValues() {
        Decant decant = Decant.in(folder).withTerminalForErrors();
        String[] model = {
            "--sql", "SELECT k, first(v ORDER BY id) AS v FROM t GROUP BY k ORDER BY k", "--incremental", "k"
        };
        decant.output("sql", "SELECT i AS id, i // 100 AS k, i AS v FROM range(400000) t(i)", "--out", "1.csv");
        decant.output("load", "t", "1.csv", "--mode", "merge", "--key", "id");
        decant.load("m", model).succeeded();
        decant.write("2.csv", "id,k,v\n130000,1300,-1\n");
        decant.output("load", "t", "2.csv", "--mode", "merge", "--key", "id");
        // The order of the rows might count, so all those of the one row group that differs are taken.
        assertThat(decant.load("m", model).err()).containsPattern("recomputed 1,\\d{3} values");
        assertThat(decant.rows("FROM m")).isEqualTo(decant.rows(model[1]));
    }

    @Test
    void aFailureLeavesTheModelToCatchUpLater() {
        Shop shop = new Shop(folder, List.of(new Model("m", "part", DAILY)), "checks: {that: total < 500}");
        shop.run();
        shop.orders(order(6, "2024-03-01", 1, 900), order(7, "2024-03-02", 1, 1));
        shop.decant.run("run").failed(1, "that=total < 500");
        shop.orders(deletion(6));
        assertThat(shop.run()).contains("(recomputed 1 value of k)");
        assertThat(shop.wrongModels()).isEmpty();
    }

    @Test
    void mistakesAreToldAtOnce() {
        Decant decant = Decant.in(folder);
        decant.withStdin("day,v\n1,1\n").output("load", "t", "-");
        decant.load("m", "--sql", "FROM t", "--incremental", "dey").failed(2, "--incremental", "day");
        decant.load("u", "-", "--incremental", "day").failed(2, "--incremental is for models");
        assertThat(decant.load("m", "--sql", "FROM t LIMIT 1", "--incremental", "day")
                        .succeeded()
                        .err())
                .contains("warning: m: it will always run in full, since day cannot be followed to t through a LIMIT");
    }

    @Test
    void everyFunctionThatDuckDbCallsUnstableMakesAFullRun() {
        Set<String> harmless = Set.of(
                "error",
                "sleep_ms",
                "write_log",
                "today",
                "current_date",
                "current_database",
                "current_schema",
                "current_schemas",
                "in_search_path");
        assertThat(Decant.in(folder)
                        .rows("SELECT function_name FROM duckdb_functions() WHERE stability <> 'CONSISTENT'"))
                .isNotEmpty()
                .allMatch(name -> harmless.contains(name) || ModelPlan.UNSTABLE_FUNCTIONS.contains(name));
    }

    private Shop shopOf(String sql) {
        Shop shop = new Shop(folder, List.of(new Model("m", "part", sql)), "");
        shop.run();
        return shop;
    }
}
