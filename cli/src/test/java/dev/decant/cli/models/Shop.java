package dev.decant.cli.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A project of incremental models over three tables: one merged, one synced and one replaced. */
final class Shop {
    private static final String ORDER_COLUMNS = "id,day,ts,shop,amount,note,gone\n";
    private static final String TABLES = """
            tables:
              orders:
                from: orders/*.csv
                mode: merge
                key: id
                delete-when: gone
                types: {day: date, ts: timestamp, shop: bigint, amount: bigint, note: text}
              refunds: {from: 'refunds/*.csv', mode: sync, types: {day: date}, duplicates: load, allow-shrink: true}
              shops: {from: shops.csv, mode: replace, allow-shrink: true}
            """;

    /** The outcome is "part", or words from the reason for a full run. */
    record Model(String name, String outcome, String sql) {}

    final Decant decant;
    private final List<Model> models;

    /** A layout has an order of its own. */
    private final boolean keepsOrder;

    private int files;

    /** The further keys are given to every model. */
    Shop(Path folder, List<Model> models, String keys) {
        this.decant = Decant.in(folder);
        this.models = models;
        this.keepsOrder = !keys.matches("(cluster|partition):.*");
        StringBuilder project = new StringBuilder(TABLES);
        for (Model model : models) {
            project.append("  %s: {incremental: k, %s}\n".formatted(model.name(), keys));
            decant.write("models/" + model.name() + ".sql", model.sql());
        }
        decant.write("decant.yaml", project.toString());
        decant.write("shops.csv", "id,name\n1,east\n2,west\n");
        refunds(0, "2024-01-30,5", "2024-01-31,40", "2024-02-02,7", ",1");
        orders(
                order(1, "2024-01-30", 1, 10),
                order(2, "2024-01-30", 1, 60),
                order(3, "2024-01-31", 2, 30),
                order(4, "2024-02-01", 2, 80),
                order(5, "2024-02-12", 3, 25));
    }

    static List<Model> allModels() throws IOException {
        List<Model> models = new ArrayList<>();
        try (InputStream list = Shop.class.getResourceAsStream("/models/incremental.txt")) {
            new String(list.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" \\| ", 2))
                    .forEach(halves -> models.add(new Model("m" + models.size(), halves[0], halves[1])));
        }
        return models;
    }

    /** An empty day is null. */
    static String order(int id, String day, int shop, int amount) {
        String time = day.isEmpty() ? "" : day + (id % 2 == 0 ? " 23:59:59" : " 00:00:00");
        return String.join(
                ",", "" + id, day, time, shop == 0 ? "" : "" + shop, "" + amount, id % 3 == 0 ? "n/a" : day, "false");
    }

    static String deletion(int id) {
        return id + ",,,,,,true";
    }

    Path orders(String... rows) {
        return decant.write("orders/" + ++files + ".csv", ORDER_COLUMNS + String.join("\n", rows) + "\n");
    }

    Path refunds(int file, String... rows) {
        return decant.write("refunds/" + file + ".csv", "day,amount\n" + String.join("\n", rows) + "\n");
    }

    /** Gives what a terminal would show. */
    String run(String... arguments) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        List<String> command =
                Stream.concat(Stream.of("run"), Stream.of(arguments)).toList();
        int exitCode = decant.withTerminalForErrors()
                .run(InputStream.nullInputStream(), OutputStream.nullOutputStream(), said, command);
        assertThat(exitCode).as(said.toString(UTF_8)).isZero();
        return said.toString(UTF_8);
    }

    /** The SQL of the models whose stored rows are not those that it gives now. */
    List<String> wrongModels() {
        String differences = models.stream()
                .map(model -> ("SELECT '%1$s' WHERE EXISTS (FROM %1$s EXCEPT ALL FROM (%2$s))"
                                + " OR (SELECT count(*) FROM %1$s) <> (SELECT count(*) FROM (%2$s))")
                        .formatted(model.name(), model.sql()))
                .collect(joining(" UNION ALL "));
        List<String> wrong = decant.rows(differences);
        return models.stream()
                .filter(model -> wrong.contains(model.name())
                        || (keepsOrder
                                && model.sql().matches(".* ORDER BY [^()]*")
                                && !decant.rows("FROM " + model.name()).equals(decant.rows(model.sql()))))
                .map(Model::sql)
                .toList();
    }
}
