package dev.decant.server.dashboard;

import dev.decant.chart.Chart;
import dev.decant.destination.TableName;
import dev.decant.error.Failures;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.project.DeclaredChart;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.serve.ServerContext;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The project's charts. Each is worked out again only when what it reads may have changed. */
final class Charts {
    /**
     * A chart's place on the page.
     *
     * @param version tells the page when to fetch the data again
     * @param awaited the table that must be loaded first, if there is one
     */
    record Card(String path, String heading, String version, String awaited) {}

    private final ServerContext context;
    private final Warehouse warehouse;
    private final Memo<String, String> answers = new Memo<>();
    private final Memo<String, Query> queries = new Memo<>();

    Charts(ServerContext context, Warehouse warehouse) {
        this.context = context;
        this.warehouse = warehouse;
    }

    List<Card> cards(PageData scene) {
        List<Card> cards = new ArrayList<>();
        scene.project().charts().forEach((name, chart) -> {
            Query query = query(name, chart);
            String awaited = query.select().tables().stream()
                    .filter(table -> query.options().isLocal()
                            && scene.declared().containsKey(table)
                            && versionOf(table, scene) == 0)
                    .map(TableName::toString)
                    .sorted()
                    .findFirst()
                    .orElse("");
            cards.add(new Card(
                    Formats.pathPart(name), String.valueOf(chart.options.title), version(name, chart, scene), awaited));
        });
        return cards;
    }

    Optional<String> json(String name, PageData scene) {
        DeclaredChart chart = scene.project().charts().get(name);
        if (chart == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(answers.get(name, version(name, chart, scene), () -> draw(chart, scene)));
        } catch (RuntimeException e) {
            PageData.Problem problem = scene.problem(Failures.explain(e));
            return Optional.of(new ObjectBuilder()
                    .put("error", JsonString.of(problem.text()))
                    .put("hint", JsonString.of(problem.hint()))
                    .build()
                    .toJson());
        }
    }

    private Query query(String name, DeclaredChart chart) {
        return queries.get(name, chart, chart::query);
    }

    private String draw(DeclaredChart chart, PageData scene) {
        try {
            return new QueryRunner(
                            warehouse,
                            scene.project().folder(),
                            scene.project().bindings(),
                            context.environment(),
                            context.reporter())
                    .read(chart.query(), List.of(), (duck, rows) -> Chart.of(duck, rows, chart.options))
                    .toJson()
                    .toJson();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** No version is used twice, so their sum changes with any of them. Another engine's tables may be any that we load. */
    private String version(String name, DeclaredChart chart, PageData scene) {
        Query query = query(name, chart);
        long tables = scene.histories().keySet().stream()
                .filter(table -> query.select().mayRead(table) || query.select().mayRead(table.rejects()))
                .mapToLong(table -> versionOf(table, scene))
                .sum();
        long elsewhere =
                query.options().isLocal() ? 0 : scene.triggers().runner().changes();
        boolean changesUnseen = query.options().isLocal()
                && (query.select().readsTime() || query.select().readsFiles(scene.names()));
        return System.identityHashCode(chart) + "-" + tables + "-" + elsewhere + "-"
                + context.clock()
                        .instant()
                        .truncatedTo(changesUnseen ? ChronoUnit.MINUTES : ChronoUnit.DAYS)
                        .getEpochSecond();
    }

    private static long versionOf(TableName table, PageData scene) {
        TableHistory history = scene.histories().get(table);
        return history == null ? 0 : history.table().version();
    }
}
